#include "pipeline/api/python/options.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <array>
#include <variant>

#include "pipeline/api/python/texts.hpp"

namespace untwist::python {
namespace {

struct Row {
  std::string_view name;
  std::variant<std::string Options::*, std::optional<std::string> Options::*,
               std::vector<std::string> Options::*, bool Options::*, std::uint64_t Options::*,
               std::optional<std::uint64_t> Options::*>
      member;
};

constexpr auto kRows = std::to_array<Row>({
    {"cipher", &Options::cipher},
    {"key", &Options::key},
    {"pairs", &Options::pairs},
    {"alphabet", &Options::alphabet},
    {"advance", &Options::advance},
    {"restart", &Options::restart},
    {"inverted", &Options::inverted},
    {"strict", &Options::strict},
    {"concatenated", &Options::concatenated},
    {"threads", &Options::threads},
    {"unit", &Options::unit},
    {"move", &Options::move},
    {"field", &Options::field},
    {"csv_field", &Options::csv_field},
    {"json_field", &Options::json_field},
    {"match", &Options::match},
    {"delimiter", &Options::delimiter},
    {"key_field", &Options::key_field},
    {"header", &Options::header},
    {"raw_cells", &Options::raw_cells},
    {"random_key", &Options::random_key},
    {"seed", &Options::seed},
    {"key_length", &Options::key_length},
    {"lang", &Options::lang},
    {"model", &Options::model},
    {"exact", &Options::exact},
    {"glob", &Options::glob},
    {"exclude", &Options::exclude},
    {"hidden", &Options::hidden},
    {"binary", &Options::binary},
    {"max_line", &Options::max_line},
    {"output", &Options::output},
    {"out_dir", &Options::out_dir},
    {"skip_existing", &Options::skip_existing},
    {"crib", &Options::cribs},
    {"max_key_length", &Options::max_key_length},
    {"known", &Options::known},
    {"spaces", &Options::spaces},
    {"effort", &Options::effort},
    {"per_line", &Options::per_line},
    {"find", &Options::find},
});

[[noreturn]] void refuse_value(std::string_view name, const char* kind, nb::handle value) {
  throw nb::type_error(
      (std::string(name) + " takes " + kind + ", not " + nb::repr(value).c_str()).c_str());
}

void read_into(std::string& target, nb::handle value, std::string_view name) {
  target = spelled(value, name);
}

void read_into(bool& target, nb::handle value, std::string_view name) {
  if (!nb::try_cast(value, target)) refuse_value(name, "True or False", value);
}

void read_into(std::uint64_t& target, nb::handle value, std::string_view name) {
  if (PyIndex_Check(value.ptr()) == 0 || !nb::try_cast(value, target))
    refuse_value(name, "a whole number of at least 0", value);
}

void read_into(std::vector<std::string>& target, nb::handle value, std::string_view name) {
  if (!nb::isinstance<nb::list>(value) && !nb::isinstance<nb::tuple>(value))
    return read_into(target.emplace_back(), value, name);
  for (const nb::handle each : value) read_into(target.emplace_back(), each, name);
}

template <typename Value>
void read_into(std::optional<Value>& target, nb::handle value, std::string_view name) {
  read_into(target.emplace(), value, name);
}

RecipeStep step_from(const nb::dict& given) {
  RecipeStep step;
  for (const auto& [word, value] : given) {
    const std::string name(view_of(word));
    if (value.is_none()) continue;
    std::string& target = name == "cipher" ? step.cipher
                          : name == "key"  ? step.key.emplace()
                                           : step.key_options[name];
    read_into(target, value, name);
  }
  return step;
}

}  // namespace

Options options_from(const nb::dict& given) {
  Options options;
  for (const auto& [word, value] : given) {
    const std::string_view name = view_of(word);
    const auto* row = std::ranges::find(kRows, name, &Row::name);
    if (value.is_none()) continue;
    if (row != kRows.end()) {
      std::visit([&](auto member) { read_into(options.*member, value, name); }, row->member);
    } else if (name == "then") {
      for (const nb::handle step : value)
        options.then.push_back(step_from(nb::cast<nb::dict>(step)));
    } else {
      read_into(options.key_options[std::string(name)], value, name);
    }
  }
  return options;
}

nb::dict dict_of(const Options& options) {
  const Options usual;
  nb::dict given;
  for (const Row& row : kRows) {
    const auto add = [&](auto member) {
      if (options.*member != usual.*member) given[shown(row.name)] = options.*member;
    };
    std::visit(add, row.member);
  }
  for (const auto& [name, value] : options.key_options) given[shown(name)] = value;
  return given;
}

nb::dict dict_of(const RecipeStep& step) {
  nb::dict given;
  given["cipher"] = step.cipher;
  if (step.key) given["key"] = *step.key;
  for (const auto& [name, value] : step.key_options) given[shown(name)] = value;
  return given;
}

}  // namespace untwist::python
