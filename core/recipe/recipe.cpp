#include "core/recipe/recipe.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/ciphers/transforms/periodic.hpp"

namespace untwist {
namespace {

/// Returns nothing if all the bytes that step `index` is given are one message.
std::optional<Unit> message_unit(const Recipe& recipe, std::size_t index) {
  const Step& step = recipe.steps[index];
  if (index == 0 && (recipe.unit() == Unit::line || recipe.steps.size() == 1)) return std::nullopt;
  if (!step.cipher->takes(parameter::unit)) {
    // By default a key starts again with each field, and not with each line inside a field.
    const bool is_whole = recipe.on_fields && step.cipher->takes(parameter::restart) &&
                          !step.key->options[parameter::restart];
    return is_whole ? std::nullopt : std::optional(Unit::line);
  }
  if (!step.cipher->is_byte_code()) return step.key->unit;
  const bool is_whole =
      index == 0 || step.key->unit == Unit::file || !step.key->options[parameter::unit];
  return is_whole ? std::nullopt : std::optional(step.key->unit);
}

}  // namespace

std::vector<std::pair<std::string_view, std::string>> Step::options() const {
  auto listed = cipher->in_order(key->options);
  // The first step of a recipe may set the unit of its records, whichever cipher it has.
  if (const auto& unit = key->options[parameter::unit]; unit && !cipher->takes(parameter::unit))
    listed.emplace_back(parameter::unit.name, *unit);
  return listed;
}

std::string Step::describe_options() const {
  std::string text;
  for (const auto& [name, value] : options()) text += ' ' + option_ref(name, value);
  return text;
}

Step Step::with_unit(Unit unit, bool is_spelled) const {
  const auto changed = std::make_shared<Key>(*key);
  changed->unit = unit;
  changed->options.choose(parameter::unit, unit);
  if (!is_spelled) changed->options[parameter::unit].reset();
  return {cipher, changed, record_keys};
}

bool Recipe::is_stateful() const { return std::ranges::any_of(steps, &Step::is_stateful); }

const Step* Recipe::outer_code() const {
  const auto found = std::ranges::find_if(steps, &Cipher::is_byte_code, &Step::cipher);
  return found == steps.end() ? nullptr : &*found;
}

bool Recipe::expands() const {
  return direction == Direction::decode &&
         std::ranges::any_of(steps, &Cipher::expands, &Step::cipher);
}

bool Recipe::completes_last_line() const {
  return !exact && !steps[0].key->options[parameter::unit] &&
         !steps[0].cipher->takes_whole_input() && !steps.back().cipher->is_byte_code();
}

TextMapper::Rules Recipe::rules_for(std::size_t index) const {
  using enum TextMapper::Blanks;
  TextMapper::Rules rules{message_unit(*this, index), exact};
  // A field that goes straight to its cipher is quoted or escaped afterwards.
  rules.keeps_crs = !exact && (rules.unit || !on_fields);
  // The framer of a contest input has already trimmed its messages.
  if (steps[index].key && steps[index].cipher->trims_blanks)
    rules.blanks = on_fields ? copied : dropped;
  return rules;
}

std::string Recipe::describe() const {
  std::string text;
  for (const Step& step : steps) {
    const std::string_view name = step.cipher->name;
    text += (text.empty() ? std::string(name) : ' ' + option_ref("then", name)) +
            step.describe_options();
  }
  return text;
}

std::string Recipe::step_error(std::size_t index, std::string_view cause) const {
  if (steps.size() == 1) return std::string(cause);
  return in_step(index, *steps[index].cipher, cause);
}

std::string in_step(std::size_t index, const Cipher& cipher, std::string_view cause) {
  return fmt::format("step {} ({}): {}", index + 1, cipher.name, cause);
}

}  // namespace untwist
