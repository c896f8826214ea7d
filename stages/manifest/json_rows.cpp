// The JSON Lines form of a manifest.

#include <fmt/format.h>
#include <simdjson.h>

#include <optional>
#include <set>
#include <utility>

#include "core/error.hpp"
#include "stages/manifest/rows.hpp"

namespace untwist {
namespace {

namespace dom = simdjson::dom;

/// Returns a value as it would be typed on the command line. A list of numbers is such a value too.
std::string as_option(dom::element value) {
  if (std::string_view text; value.get(text) == simdjson::SUCCESS) return std::string(text);
  if (value.type() == dom::element_type::DOUBLE) return fmt::to_string(double(value));
  const std::string json = simdjson::minify(value);
  return value.is_array() ? json.substr(1, json.size() - 2) : json;
}

/// Calls `visit` with the name and the value of each member that is neither null nor empty.
void for_each_member(dom::element value, std::string_view what, auto visit) {
  dom::object object;
  if (value.get(object) != simdjson::SUCCESS) throw Failure("{} is not a JSON object", what);
  std::set<std::string> seen;
  for (const auto [key, member] : object) {
    const std::string name = normal_column_name(key);
    if (!seen.insert(name).second) throw Failure("{} has {} twice", what, excerpt(name));
    if (!member.is_null() && (!member.is_string() || !as_option(member).empty()))
      visit(name, member);
  }
}

void set_recipe(ManifestRow& row, dom::element recipe) {
  dom::array steps;
  if (recipe.get(steps) != simdjson::SUCCESS)
    throw Failure(R"(a recipe is an array of steps, such as [{{"cipher":"caesar","key":"3"}}])");
  if (!row.options.cipher.empty() || !row.options.key.given().empty())
    throw Failure("this row has a recipe, so its cipher and key options belong in the steps");
  for (std::size_t index = 0; const dom::element step : steps) {
    bool has_cipher = false;
    for_each_member(step, "a step of the recipe", [&](const std::string& name, dom::element value) {
      has_cipher |= name == "cipher";
      if (!row.set_in_step(index, name, as_option(value)))
        throw Failure("no key option is called {}", excerpt(name));
    });
    if (!has_cipher) throw Failure("step {} of the recipe names no cipher", index + 1);
    ++index;
  }
}

}  // namespace

void ManifestRows::parse_json_lines(std::string_view text) {
  dom::parser parser;
  line = 0;
  for (const std::string_view record : split_lines(text)) {
    ++line;
    if (is_blank(record)) continue;
    dom::element object;
    if (const auto error = parser.parse(record.data(), record.size()).get(object)) {
      throw Failure("each line has to be one JSON object, and this one is not: {}",
                    simdjson::error_message(error));
    }
    ManifestRow row = defaults;
    std::optional<dom::element> recipe;
    for_each_member(object, "this line", [&](const std::string& name, dom::element value) {
      name == "recipe" ? void(recipe = value) : set(row, name, as_option(value));
    });
    if (recipe) set_recipe(row, *recipe);
    add(std::move(row), recipe.has_value());
  }
}

}  // namespace untwist
