// The functions of `untwist._native`. The package around it has the signatures that users see.

#include <nanobind/nanobind.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <ostream>

#include "pipeline/api/python/options.hpp"
#include "pipeline/api/python/patience.hpp"
#include "pipeline/api/python/texts.hpp"
#include "pipeline/api/python/writer.hpp"

namespace untwist::python {
namespace {

/// Such a text is done sooner than a thread could start.
bool is_brief(std::string_view text) { return text.size() < (64 << 10); }

template <auto Map>
nb::object map_one(nb::handle text, const nb::dict& given) {
  const std::string_view view = view_of(text);
  const Options options = options_from(given);
  const auto work = [&](const Options& with) { return Map(view, with); };
  return same_kind(text, is_brief(view) ? work(options) : patiently(options, work));
}

template <auto MapEach>
nb::list map_list(const nb::tuple& texts, const nb::tuple& keys, const nb::dict& given) {
  const std::vector<std::string_view> views = views_of(texts);
  const Keys own_keys(keys);
  return same_kinds(texts, patiently(options_from(given), [&](const Options& options) {
                      return MapEach(views, options, own_keys.views());
                    }));
}

nb::list tuples_of(const std::vector<Diagnostic>& diagnostics) {
  nb::list list;
  for (const auto& [input, line, message, status] : diagnostics)
    list.append(nb::make_tuple(shown(input), line, shown(message), status));
  return list;
}

nb::tuple tuple_of(const Cracked& found, nb::handle original, Item item) {
  nb::list steps;
  for (const Options& step : found.steps) steps.append(dict_of(step));
  return nb::make_tuple(same_kind(original, found.text, item), found.cipher, found.key,
                        found.confidence, found.doubtful, shown(found.language), steps,
                        tuples_of(found.diagnostics));
}

nb::tuple crack_one(nb::handle text, const nb::dict& given) {
  const std::string_view view = view_of(text);
  const auto work = [&](const Options& options) { return crack(view, options); };
  return tuple_of(patiently(options_from(given), work), text, {});
}

nb::list crack_list(const nb::tuple& texts, const nb::dict& given) {
  const std::vector<std::string_view> views = views_of(texts);
  const auto work = [&](const Options& options) { return crack_each(views, options); };
  nb::list list;
  for (std::size_t i = 0; const Cracked& found : patiently(options_from(given), work)) {
    heed_signals();
    list.append(tuple_of(found, texts[i], i));
    ++i;
  }
  return list;
}

nb::tuple decode_paths(const std::vector<std::filesystem::path>& paths, const nb::callable& write,
                       const nb::dict& given) {
  WriteBuffer buffer(write);
  std::ostream out(&buffer);
  std::vector<Diagnostic> diagnostics;
  const auto collect = [&](const Diagnostic& each) { diagnostics.push_back(each); };
  const Summary summary = patiently(options_from(given), [&](const Options& options) {
    try {
      return decode_files(paths, out, options, collect);
    } catch (const Error&) {
      buffer.pass_on_failure();
      throw;
    }
  });
  return nb::make_tuple(summary.records, summary.bad_records, summary.status,
                        tuples_of(diagnostics));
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
  const auto text = nb::arg("text").none();  // So that `None` gets the same error as other kinds.
  module.def("decode", map_one<decode>, text, nb::arg("options"))
      .def("encode", map_one<encode>, text, nb::arg("options"))
      .def("crack", crack_one, text, nb::arg("options"))
      .def("decode_each", map_list<decode_each>)
      .def("encode_each", map_list<encode_each>)
      .def("crack_each", crack_list)
      .def("decode_files", decode_paths)
      .def("ciphers", cipher_tuples);
}

}  // namespace untwist::python
