#include "stages/decode/cipher_options.hpp"

#include <memory>
#include <utility>

#include "core/ciphers/transforms/periodic.hpp"
#include "core/error.hpp"
#include "core/recipe/registry.hpp"

namespace untwist {
namespace {

Step keyed_step(const Cipher& cipher, KeyOptions given, const CipherOptions& options) {
  const KeyOptions::Value restart = given[parameter::restart];
  // By default each field is a separate message, so the key restarts for each one.
  if (options.fields.selects_fields() && !restart && cipher.takes(parameter::restart))
    given.choose(parameter::restart, Restart::line);
  std::shared_ptr<const KeyTemplate> record_keys;
  if (given[parameter::key_field]) {
    record_keys = std::make_shared<const KeyTemplate>(
        KeyTemplate::checked(cipher, given, options.direction, parameter::key_field.ref()));
  }
  Key key = record_keys ? record_keys->representative() : cipher.key(given, options.direction);
  key.options[parameter::restart] = restart;
  return {&cipher, std::make_shared<const Key>(std::move(key)), std::move(record_keys)};
}

/// The ciphertext of `cipher` may contain line endings. Only the first step may have lines as its
/// messages, because `RecipeRunner` checks only the final result for line endings.
void check_unit(const Cipher& cipher, const KeyOptions& given, bool is_first) {
  if (!given[parameter::unit] || given.unit() == Unit::file) return;
  if (is_first && given.unit() == Unit::line) return;
  throw Failure("{} needs {}; {} is also allowed, but only in the first step of a recipe",
                cipher.name, parameter::unit.ref("file"), parameter::unit.ref("line"));
}

Step make_step(const Cipher& cipher, std::size_t index, const CipherOptions& options) {
  KeyOptions given = options.step(index).key;
  const bool is_first = index == 0;
  // The first step of a multi-step recipe may set the record unit, even if its cipher has no `unit`
  // option.
  std::optional<Unit> record_unit;
  if (is_first && options.step_count() > 1 && !cipher.takes(parameter::unit) &&
      given[parameter::unit] && given.unit() != Unit::paragraph) {
    record_unit = given.unit();
  }
  if (is_first && options.fields.selects_fields() && (record_unit || cipher.takes(parameter::unit)))
    given.refuse_long_units("each selected field is a message");
  if (record_unit) given[parameter::unit].reset();
  if (cipher.takes_whole_input()) check_unit(cipher, given, is_first);
  cipher.check_options(given);
  options.fields.check_key_field(given);
  if (is_first && reads_contest_input(options)) {
    if (record_unit)
      throw Failure(
          "{} needs {}, since without one the contest's input format defines the messages",
          parameter::unit.ref(), parameter::key.ref());
    return {&cipher, nullptr};
  }
  Step step = keyed_step(cipher, std::move(given), options);
  if (record_unit) return step.with_unit(*record_unit);
  if (step.key->options[parameter::unit]) return step;
  const bool is_whole_file =
      is_first && !options.fields.selects_fields() &&
      (cipher.takes_whole_input() || (options.exact && cipher.is_byte_code()));
  return is_whole_file ? step.with_unit(Unit::file, false) : step;
}

}  // namespace

StepOptions CipherOptions::step(std::size_t index) const {
  StepOptions given = index == 0 ? StepOptions{cipher, key} : then[index - 1];
  if (exact) given.key.accents = Accents::apart;
  given.key.max_result = fields.max_record;
  return given;
}

bool reads_contest_input(const CipherOptions& options) {
  return options.direction == Direction::decode && find_cipher(options.cipher).needs_key() &&
         !options.key.has_key() && !options.fields.selects_fields() && !options.random_keys.wanted;
}

Recipe make_recipe(const CipherOptions& options) {
  Recipe recipe{{}, options.direction, options.exact, options.fields.selects_fields()};
  for (std::size_t index = 0; index < options.step_count(); ++index) {
    const Cipher& cipher = find_cipher(options.step(index).cipher);
    try {
      recipe.steps.push_back(make_step(cipher, index, options));
    } catch (const Failure& failure) {
      if (options.step_count() == 1) throw;
      throw Failure("{}", in_step(index, cipher, failure.what()));
    }
  }
  return recipe;
}

}  // namespace untwist
