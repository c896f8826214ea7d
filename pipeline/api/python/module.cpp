// The functions of `untwist._native`. The Python package wraps them in the public signatures.

#include <nanobind/nanobind.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <ostream>
#include <streambuf>

#include "pipeline/api/python/long_call.hpp"
#include "pipeline/api/python/options.hpp"
#include "pipeline/api/python/texts.hpp"

namespace untwist::python {
namespace {

/// Whether processing `text` takes less time than starting a thread would.
bool is_brief(std::string_view text) { return text.size() < (64 << 10); }

/// Returns the result of `call`, after issuing its warnings as Python warnings.
nb::object with_warnings(const nb::dict& given, auto call) {
  constexpr int kUsersFrame = 3;
  std::vector<std::string> warnings;
  Options options = options_from(given);
  options.on_warning = [&](const std::string& warning) { warnings.push_back(warning); };
  nb::object result = call(options);
  for (const std::string& warning : warnings) {
    if (PyErr_WarnEx(PyExc_UserWarning, shown(warning).c_str(), kUsersFrame) != 0)
      throw nb::python_error();
  }
  return result;
}

template <auto Map>
nb::object map_one(nb::handle text, const nb::dict& given) {
  const std::string_view view = view_of(text);
  const auto work = [&](const Options& options) { return Map(view, options); };
  return with_warnings(given, [&](const Options& options) {
    return same_kind(text, is_brief(view) ? work(options) : LongCall().run(options, work));
  });
}

template <auto MapEach>
nb::object map_list(const nb::tuple& texts, const nb::tuple& keys, const nb::dict& given) {
  const std::vector<std::string_view> views = views_of(texts);
  const Keys own_keys(keys);
  const auto work = [&](const Options& options) {
    return MapEach(views, options, own_keys.views());
  };
  return with_warnings(given, [&](const Options& options) {
    return same_kinds(texts, LongCall().run(options, work));
  });
}

nb::list tuples_of(const std::vector<Diagnostic>& diagnostics) {
  nb::list list;
  for (const auto& [input, line, message, status] : diagnostics)
    list.append(nb::make_tuple(shown(input), line, shown(message), status));
  return list;
}

nb::list dicts_of(const std::vector<RecipeStep>& recipe) {
  nb::list list;
  for (const RecipeStep& step : recipe) list.append(dict_of(step));
  return list;
}

/// If the plaintext cannot be converted to `str`, the result is reported as not cracked. Raising an
/// exception would lose the results for the other texts of a list.
nb::tuple tuple_of(const Cracked& found, nb::handle original) try {
  const nb::list recipe = dicts_of(found.recipe);
  nb::list steps;
  for (const Options& step : found.steps) {
    nb::dict given = dict_of(step);
    // Python's `decode` takes several steps as a recipe in place of the cipher.
    if (!step.then.empty()) {
      for (const auto& [name, value] : dict_of(found.recipe[0])) nb::del(given[name]);
      given["cipher"] = recipe;
    }
    steps.append(given);
  }
  return nb::make_tuple(same_kind(original, found.text), found.cipher, found.key, found.confidence,
                        found.doubtful, shown(found.language), steps, tuples_of(found.diagnostics),
                        recipe);
} catch (const Error& error) {
  return tuple_of(
      {.text = std::string(view_of(original)), .diagnostics = {{"", 0, error.what(), 1}}},
      original);
}

nb::tuple crack_one(nb::handle text, const nb::dict& given) {
  const std::string_view view = view_of(text);
  const auto work = [&](const Options& options) { return crack(view, options); };
  return tuple_of(LongCall().run(options_from(given), work), text);
}

nb::list crack_list(const nb::tuple& texts, const nb::dict& given) {
  const std::vector<std::string_view> views = views_of(texts);
  const auto work = [&](const Options& options) { return crack_each(views, options); };
  nb::list list;
  for (std::size_t i = 0; const Cracked& found : LongCall().run(options_from(given), work)) {
    check_signals();
    list.append(tuple_of(found, texts[i++]));
  }
  return list;
}

/// Forwards writes to a Python function. Only `xsputn` is implemented, because the library never
/// writes single characters.
class WriteBuffer final : public std::streambuf {
 public:
  WriteBuffer(nb::handle write, LongCall& call) : write_(write), call_(&call) {}

 private:
  std::streamsize xsputn(const char* bytes, std::streamsize size) override {
    return call_->ask([&] { write_(nb::bytes(bytes, size)); }) ? size : 0;
  }

  nb::handle write_;
  LongCall* call_;
};

nb::tuple decode_paths(const std::vector<std::filesystem::path>& paths, const nb::callable& write,
                       const nb::dict& given) {
  LongCall call;
  WriteBuffer buffer(write, call);
  std::ostream out(&buffer);
  std::vector<Diagnostic> diagnostics;
  const auto collect = [&](const Diagnostic& each) { diagnostics.push_back(each); };
  const Summary summary = call.run(options_from(given), [&](const Options& options) {
    return decode_files(paths, out, options, collect);
  });
  return nb::make_tuple(summary.records, summary.bad_records, summary.status,
                        tuples_of(diagnostics));
}

nb::list find_tuples(const std::vector<Find>& finds) {
  nb::list list;
  for (const auto& [file, line, column, length, steps, text] : finds) {
    list.append(nb::make_tuple(nb::bytes(file.data(), file.size()), line, column, length,
                               dicts_of(steps), text));
  }
  return list;
}

nb::object scan_list(const nb::tuple& texts, const nb::dict& given) {
  const std::vector<std::string_view> views = views_of(texts);
  const auto work = [&](const Options& options) { return scan_each(views, options); };
  return with_warnings(given, [&](const Options& options) -> nb::object {
    nb::list lists;
    for (const std::vector<Find>& finds : LongCall().run(options, work))
      lists.append(find_tuples(finds));
    return lists;
  });
}

nb::tuple scan_paths(const std::vector<std::filesystem::path>& paths, const nb::dict& given) {
  std::vector<Find> finds;
  std::vector<Diagnostic> diagnostics;
  LongCall().run(options_from(given), [&](const Options& options) {
    return scan_files(
        paths, [&](const Find& each) { finds.push_back(each); }, options,
        [&](const Diagnostic& each) { diagnostics.push_back(each); });
  });
  return nb::make_tuple(find_tuples(finds), tuples_of(diagnostics));
}

nb::list cipher_tuples() {
  nb::list list;
  for (const auto& [name, summary, key_form, example_key, options] : ciphers())
    list.append(nb::make_tuple(name, summary, key_form, example_key, options));
  return list;
}

void raise_error(const Error& error, Item item) {
  const nb::object type = nb::module_::import_("untwist").attr("Error");
  const nb::object raised = type(shown(error.what()));
  raised.attr("item") = item;
  PyErr_SetObject(type.ptr(), raised.ptr());
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) try {
  std::rethrow_exception(thrown);
} catch (const BadItem& bad) {
  raise_error(bad, bad.item());
} catch (const Error& error) {
  raise_error(error, {});
}

}  // namespace

NB_MODULE(_native, module) {
  nb::register_exception_translator(translate);
  module.attr("version") = UNTWIST_VERSION;
  // Accept `None` here, so that it gets the same error as any other wrong type.
  const auto text = nb::arg("text").none();
  module.def("decode", map_one<decode>, text, nb::arg("options"))
      .def("encode", map_one<encode>, text, nb::arg("options"))
      .def("crack", crack_one, text, nb::arg("options"))
      .def("decode_each", map_list<decode_each>)
      .def("encode_each", map_list<encode_each>)
      .def("crack_each", crack_list)
      .def("decode_files", decode_paths)
      .def("replace_finds", map_one<replace_finds>, text, nb::arg("options"))
      .def("scan_each", scan_list)
      .def("scan_files", scan_paths)
      .def("ciphers", cipher_tuples);
}

}  // namespace untwist::python
