#include "stages/manifest/row.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>

#include "core/error.hpp"
#include "core/recipe/registry.hpp"
#include "stages/format/formatter.hpp"
#include "stages/format/json.hpp"

namespace untwist {
namespace {

/// Calls `visit` with the name and the variable of each option that says how an input is read.
void for_each_reading_option(auto& fields, auto& text, auto visit) {
  for (const SelectingOption& option : kSelectingOptions) visit(option.name, fields.*option.value);
  visit("delimiter", fields.delimiter);
  visit("header", fields.header);
  visit("raw-cells", fields.raw_cells);
  visit("binary", text.binary);
  visit("exact", text.exact);
  visit("max-line", text.max_line);
}

void parse_into(std::optional<std::string>& option, std::string_view /*name*/,
                std::string_view value) {
  option = value;
}

void parse_into(std::uint64_t& option, std::string_view name, std::string_view value) {
  const auto number = parse_size(trim(value));
  if (!number) throw Failure("{} takes a whole number, not {}", name, excerpt(value));
  option = *number;
}

void parse_into(bool& option, std::string_view name, std::string_view value) {
  const std::string word = normal_column_name(value);
  option = word == "true" || word == "yes" || word == "1";
  if (!option && word != "false" && word != "no" && word != "0")
    throw Failure("{} takes true or false, not {}", name, excerpt(value));
}

/// Whether one character was added, dropped or changed, or two were exchanged.
bool is_typo_of(std::string_view typed, std::string_view name) {
  const std::size_t same = std::ranges::mismatch(typed, name).in1 - typed.begin();
  typed.remove_prefix(same);
  name.remove_prefix(same);
  while (!typed.empty() && name.ends_with(typed.back())) {
    typed.remove_suffix(1);
    name.remove_suffix(1);
  }
  const bool is_exchange =
      typed.size() == 2 && name.size() == 2 && typed[0] == name[1] && typed[1] == name[0];
  return is_exchange || (typed.size() <= 1 && name.size() <= 1);
}

/// A model is a file, which a manifest may not name. To decode, only its alphabet is needed.
Recipe without_models(Recipe recipe) {
  for (Step& step : recipe.steps) {
    if (!step.key->options[parameter::model]) continue;
    const auto key = std::make_shared<Key>(*step.key);
    if (step.cipher->takes(parameter::alphabet) && !key->options[parameter::alphabet])
      key->options[parameter::alphabet] = key->options.symbols().spelling();
    key->options.forget_language();
    step.key = key;
  }
  return recipe;
}

}  // namespace

bool ManifestRow::set(std::string_view name, std::string_view value) {
  if (name == "file") file = value;
  if (name == "file" || name == "confidence" || name == "doubtful") return true;
  if (set_in_step(0, name, value)) return true;

  bool is_known = false;
  std::vector<std::string> names{"file", "cipher", "recipe"};
  for_each_reading_option(options.fields, text, [&](std::string_view option, auto& variable) {
    if (names.emplace_back(member_name(option)) != name) return;
    parse_into(variable, name, value);
    is_known = true;
  });
  if (is_known) {
    if (text.max_line == 0) throw Failure("{} must be at least 1", name);
    options.set_text_options(text);
    spelling += fmt::format("{} {} {}", name, value.size(), value);
    return true;
  }
  for (const Parameter* parameter : all_parameters()) names.push_back(member_name(parameter->name));
  for (const std::string& known : names) {
    if (known != name && is_typo_of(name, known))
      throw Failure("{} looks like a misspelling of '{}'; correct or rename it", excerpt(name),
                    known);
  }
  return false;
}

bool ManifestRow::set_in_step(std::size_t step, std::string_view name, std::string_view value) {
  const auto parameters = all_parameters();
  const auto found = std::ranges::find_if(
      parameters, [&](const Parameter* each) { return member_name(each->name) == name; });
  if (found == parameters.end() && name != "cipher") return false;
  if (step >= options.step_count()) options.then.resize(step);
  if (found == parameters.end()) {
    (step == 0 ? options.cipher : options.then[step - 1].cipher) = trim(value);
  } else if (*found == &parameter::model) {
    throw Failure("a manifest cannot name a model file; give the model's letters as the alphabet");
  } else {
    options.key_of(step)[**found] = value;
  }
  spelling += fmt::format("{} {} {} {}", step, name, value.size(), value);
  return true;
}

std::string normal_column_name(std::string_view name) {
  name = trim(name);
  take_while(name, [](char c) { return c == '-'; });
  std::string normal(name);
  for (char& c : normal) c = c == '-' || c == ' ' ? '_' : to_lower(c);
  return normal;
}

std::string name_in_manifest(std::string_view name) {
  return is_utf8(name) ? std::string(name) : escaped(name);
}

std::vector<std::pair<std::string_view, OptionValue>> reading_options(const FieldOptions& fields,
                                                                      const TextOptions& text) {
  std::vector<std::pair<std::string_view, OptionValue>> options;
  for_each_reading_option(fields, text, [&]<typename Type>(const char* name, const Type& value) {
    if constexpr (std::is_same_v<Type, bool>) {
      if (value) options.emplace_back(name, std::monostate());
    } else if constexpr (std::is_same_v<Type, std::uint64_t>) {
      if (value != (&value == &text.max_line ? kDefaultMaxLine : 0))
        options.emplace_back(name, value);
    } else if (value) {
      options.emplace_back(name, *value);
    }
  });
  return options;
}

std::string report_row(std::string_view file, const CrackResult& result, const TextOptions& text,
                       bool is_doubtful) {
  Buffer row;
  row.append(R"({"file":)");
  append_json_string(row, name_in_manifest(file));
  append_recipe(row, result.recipe ? without_models(*result.recipe) : Recipe());
  for (const auto& [name, value] : reading_options(result.fields, text)) {
    if (const auto* word = std::get_if<std::string>(&value)) {
      append_json_member(row, member_name(name), *word);
    } else {
      const auto* number = std::get_if<std::uint64_t>(&value);
      row.append(fmt::format(R"(,"{}":{})", member_name(name),
                             number != nullptr ? std::to_string(*number) : "true"));
    }
  }
  return fmt::format(R"({},"confidence":{:.3f},"doubtful":{}}})"
                     "\n",
                     row.view(), result.confidence, is_doubtful);
}

}  // namespace untwist
