#include "pipeline/api/text_plan.hpp"

#include <algorithm>
#include <vector>

#include "core/error.hpp"
#include "pipeline/api/options.hpp"
#include "stages/decode/key_mismatch_check.hpp"

namespace untwist::api {
namespace {

/// Returns the step to which a list of keys applies.
std::size_t step_without_key(const CipherOptions& options) {
  if (options.step_count() == 1) return 0;
  std::vector<std::size_t> found;
  for (std::size_t index = 0; index < options.step_count(); ++index) {
    const auto [name, key] = options.step(index);
    if (find_cipher(name).needs_key() && !key.has_key() && !key[parameter::key_field])
      found.push_back(index);
  }
  if (found.size() != 1)
    throw Failure("a list of keys needs a recipe in which exactly one step has no key");
  return found[0];
}

/// Creates decoders with a placeholder key for step `index`. Throws `Failure` if the options are
/// invalid for any key, so that the error is not attributed to one particular text.
DecoderFactory with_some_key(CipherOptions options, std::size_t index) {
  const auto [name, key] = options.step(index);
  if (key.has_key() || key[parameter::key_field] || options.random_keys.wanted)
    throw Failure("with a key for each text, give no --key, --pairs, --key-field or --random-key");
  const Cipher& cipher = find_cipher(name);
  if (!cipher.takes_key()) throw Failure("{} has no key, so it takes no list of them", cipher.name);
  options.key_of(index)[parameter::key] = KeyTemplate{&cipher, key, options.direction}.some_key();
  DecoderFactory decoders = choose_decoder(options, best_kernels());
  std::erase_if(decoders.warnings,
                [](const KeyWarning& warning) { return warning.parameter == &parameter::key; });
  return decoders;
}

/// Rejects a list that looks like the rows of one table. Each row would be treated as a header and
/// copied without being decoded.
void check_header(const TextColumn& texts, std::uint64_t header) {
  if (header == 0) return;
  std::string storage;
  std::size_t count = 0;
  for (std::size_t row = 0; row < texts.size(); ++row) {
    const NullableText text = row_of(texts, row, storage);
    if (text && split_lines(*text).size() > header) return;
    count += text.has_value();
  }
  if (count > 1)
    throw Failure("each text has its own --header, and none has a line below it; join the lines");
}

std::size_t checked_texts(const TextColumn& texts) {
  std::string storage;
  std::size_t count = 0;
  for (std::size_t size = 0; count < texts.size() && size < KeyMismatchCheck::kCheckedBytes;) {
    if (const NullableText text = row_of(texts, count++, storage)) size += text->size() + 1;
  }
  return count;
}

}  // namespace

NullableText row_of(const TextColumn& texts, std::size_t row, std::string& storage) {
  NullableText text;
  texts.read(row, {&text, 1}, storage);
  return text;
}

TextPlan::TextPlan(const TextColumn& texts, const Options& options,
                   const ColumnOptions& column_options, Direction direction)
    : options_(&options),
      column_options_(column_options),
      cipher_(cipher_options(options, direction)),
      checked_texts_(options.on_warning ? checked_texts(texts) : 0) {
  const TextColumn* keys = column_options.keys;
  if (keys != nullptr && keys->size() != texts.size())
    throw Failure("the number of keys is {}, but the number of texts is {}", keys->size(),
                  texts.size());
  check_header(texts, options.header);
  if (keys != nullptr) keyed_step_ = step_without_key(cipher_);
  decoders_ =
      keyed_step_ ? with_some_key(cipher_, *keyed_step_) : choose_decoder(cipher_, best_kernels());
}

std::optional<DecoderFactory> TextPlan::own_decoders(std::size_t item, std::string_view key) const {
  if (!keyed_step_ && !cipher_.random_keys.wanted) return std::nullopt;
  CipherOptions own = cipher_;
  if (keyed_step_) own.key_of(*keyed_step_)[parameter::key] = key;
  // Every text starts at line 1, so with one seed all would get the same random keys.
  RandomKeyOptions& random = own.random_keys;
  if (random.wanted) random.seed = random.seed.value_or(0) + (std::uint64_t{item} << 32);
  return choose_decoder(own, best_kernels());
}

std::shared_ptr<const Recipe> TextPlan::line_recipe() const {
  const std::shared_ptr<const Recipe>& recipe = decoders_.recipe;
  if (!recipe || !recipe->steps[0].key || recipe->on_fields || cipher_.fields.header > 0)
    return nullptr;
  if (!keyed_step_) return recipe;
  // A per-record key restarts on each line. That could change the result of a multi-step recipe, in
  // which a later step may receive several lines.
  if (recipe->steps.size() > 1) return nullptr;
  const auto keyed = std::make_shared<Recipe>(*recipe);
  Step& step = keyed->steps[0];
  step.record_keys = std::make_shared<const KeyTemplate>(
      KeyTemplate{step.cipher, cipher_.step(0).key, cipher_.direction});
  return keyed;
}

}  // namespace untwist::api
