#include "pipeline/api/python/texts.hpp"

namespace untwist::python {
namespace {

[[noreturn]] void refuse(Item item, const std::string& cause) {
  if (item) throw BadItem(*item, cause);
  throw Error(cause);
}

[[noreturn]] void refuse_type(nb::handle value, Item item, const std::string& rule) {
  const std::string place = item ? "item " + std::to_string(*item) + ": " : "";
  throw nb::type_error((place + rule + ", not " + Py_TYPE(value.ptr())->tp_name).c_str());
}

bool is_text(nb::handle value) {
  return PyUnicode_Check(value.ptr()) || PyBytes_Check(value.ptr());
}

/// Clears the pending Python exception if it is a UnicodeError, and otherwise throws it.
void expect_unicode_error() {
  if (PyErr_ExceptionMatches(PyExc_UnicodeError) == 0) throw nb::python_error();
  PyErr_Clear();
}

nb::object owned(PyObject* made) {
  if (made == nullptr) throw nb::python_error();
  return nb::steal(made);
}

std::string digits_of(nb::handle integer) {
  int overflow = 0;
  const nb::object number = owned(PyNumber_Index(integer.ptr()));
  const long long small = PyLong_AsLongLongAndOverflow(number.ptr(), &overflow);
  return overflow == 0 ? std::to_string(small) : nb::str(number).c_str();
}

}  // namespace

std::string_view view_of(nb::handle text, Item item) {
  if (!is_text(text))
    refuse_type(text, item,
                item ? "a text is str or bytes"
                     : "a text is str or bytes, or a list or an Arrow column of them");
  if (PyBytes_Check(text.ptr()))
    return {PyBytes_AS_STRING(text.ptr()), static_cast<std::size_t>(PyBytes_GET_SIZE(text.ptr()))};
  Py_ssize_t size = 0;
  if (const char* bytes = PyUnicode_AsUTF8AndSize(text.ptr(), &size))
    return {bytes, static_cast<std::size_t>(size)};
  expect_unicode_error();
  refuse(item, "the str has a lone surrogate, so it is not UTF-8; pass bytes instead");
}

std::string spelled(nb::handle value, std::string_view name, Item item) {
  if (is_text(value)) return std::string(view_of(value, item));
  if (PyIndex_Check(value.ptr()) == 0 || PyBool_Check(value.ptr()))
    refuse_type(value, item, std::string(name) + " takes a str or an int");
  return digits_of(value);
}

Kind kind_of(nb::handle text) { return PyBytes_Check(text.ptr()) ? Kind::bytes : Kind::str; }

nb::object text_object(Kind kind, std::string_view result, Item item) {
  if (kind == Kind::bytes) return nb::bytes(result.data(), result.size());
  if (PyObject* text = PyUnicode_DecodeUTF8(result.data(), std::ssize(result), nullptr))
    return nb::steal(text);
  expect_unicode_error();
  refuse(item, "the result is not UTF-8, so it cannot be a str; pass bytes to get bytes");
}

nb::str shown(std::string_view text) {
  return nb::borrow<nb::str>(
      owned(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "backslashreplace")));
}

}  // namespace untwist::python
