// The functions of `untwist._native`. The Python package wraps them in the public signatures.

#include <nanobind/nanobind.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <ostream>
#include <streambuf>

#include "pipeline/api/python/long_call.hpp"
#include "pipeline/api/python/many_texts.hpp"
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
    return text_object(kind_of(text),
                       is_brief(view) ? work(options) : LongCall().run(options, work));
  });
}

/// `texts` is a tuple or an Arrow column, and so is the result. `keys` may also be `None`.
template <auto MapColumn>
nb::object map_many(nb::handle texts, nb::handle keys, bool bad_rows_are_null,
                    const nb::dict& given) {
  const ManyTexts input(texts, bad_rows_are_null);
  const std::unique_ptr<TextColumn> key_column = keys_from(keys, bad_rows_are_null);
  ResultColumn results = input.empty_results();
  const ColumnOptions column_options{key_column.get(), input.has_only_strings(), bad_rows_are_null};
  return with_warnings(given, [&](const Options& outer) {
    LongCall().run(outer, [&](const Options& options) {
      MapColumn(input.column(), results, options, column_options);
    });
    return input.to_python(std::move(results));
  });
}

/// Without this, pandas would take a `Column` for a single value, and store it in every cell.
nb::iterator iterate_rows(nb::handle column) {
  const ManyTexts rows(column);
  const std::vector<std::string_view> views = rows.views();
  return nb::iter(
      rows.list_of([&](std::size_t i) { return text_object(rows.kind_of(i), views[i]); }));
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
nb::tuple tuple_of(const Cracked& found, std::string_view original, Kind kind) try {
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
  return nb::make_tuple(text_object(kind, found.text), found.cipher, found.key, found.confidence,
                        found.doubtful, shown(found.language), steps, tuples_of(found.diagnostics),
                        recipe);
} catch (const Error& error) {
  return tuple_of({.text = std::string(original), .diagnostics = {{"", 0, error.what(), 1}}},
                  original, kind);
}

nb::tuple crack_one(nb::handle text, const nb::dict& given) {
  const std::string_view view = view_of(text);
  const auto work = [&](const Options& options) { return crack(view, options); };
  return tuple_of(LongCall().run(options_from(given), work), view, kind_of(text));
}

nb::list crack_many(nb::handle texts, const nb::dict& given) {
  const ManyTexts input(texts);
  const std::vector<std::string_view> views = input.views();
  const auto work = [&](const Options& options) { return crack_each(views, options); };
  const std::vector<Cracked> found = LongCall().run(options_from(given), work);
  return input.list_of(
      [&](std::size_t i) { return tuple_of(found[i], views[i], input.kind_of(i)); });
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

nb::object scan_many(nb::handle texts, const nb::dict& given) {
  const ManyTexts input(texts);
  const std::vector<std::string_view> views = input.views();
  const auto work = [&](const Options& options) { return scan_each(views, options); };
  return with_warnings(given, [&](const Options& options) -> nb::object {
    const std::vector<std::vector<Find>> finds = LongCall().run(options, work);
    return input.list_of([&](std::size_t i) { return find_tuples(finds[i]); });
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

constexpr const char* kColumnDoc =
    "The results for an Arrow column. Pass it to `pyarrow.chunked_array`, `polars.Series` or\n"
    "`pandas.Series.from_arrow`, or to `decode` or `encode` again. Iterating over it is\n"
    "much slower, since that makes a Python object for each row.";

}  // namespace

NB_MODULE(_native, module) {
  nb::register_exception_translator(translate);
  module.attr("version") = UNTWIST_VERSION;
  nb::class_<ResultColumn>(module, "Column", kColumnDoc)
      .def("__len__", &ResultColumn::size)
      .def("__iter__", iterate_rows)
      .def("__repr__", &ResultColumn::description)
      // The interface lets a producer ignore the requested type, and the consumer then casts.
      .def(
          "__arrow_c_stream__",
          [](const ResultColumn& self, nb::handle /*requested_schema*/) {
            return self.export_stream();
          },
          nb::arg("requested_schema") = nb::none());
  // Accept `None` here, so that it gets the same error as any other wrong type.
  const auto text = nb::arg("text").none();
  module.def("decode", map_one<decode>, text, nb::arg("options"))
      .def("encode", map_one<encode>, text, nb::arg("options"))
      .def("crack", crack_one, text, nb::arg("options"))
      .def("decode_each", map_many<decode_column>, nb::arg(), nb::arg().none(), nb::arg(),
           nb::arg())
      .def("encode_each", map_many<encode_column>, nb::arg(), nb::arg().none(), nb::arg(),
           nb::arg())
      .def("crack_each", crack_many)
      .def("decode_files", decode_paths)
      .def("replace_finds", map_one<replace_finds>, text, nb::arg("options"))
      .def("scan_each", scan_many)
      .def("scan_files", scan_paths)
      .def("ciphers", cipher_tuples);
}

}  // namespace untwist::python
