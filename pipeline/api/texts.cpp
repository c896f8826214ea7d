// The library's functions that decode and encode texts that are at hand.

#include <algorithm>
#include <memory>
#include <utility>

#include "pipeline/api/call.hpp"
#include "pipeline/api/options.hpp"
#include "pipeline/api/share.hpp"
#include "stages/decode/key_mismatch_check.hpp"

namespace untwist {
namespace api {
namespace {

using Texts = std::span<const std::string_view>;
using Shares = std::vector<std::unique_ptr<Share>>;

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
    throw Failure("with a key for each text, exactly one step of the recipe must lack its key");
  return found[0];
}

/// Throws `Failure` if no key would suit the options, so that no one text gets the blame.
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

/// The rows of one table, given as a list, would each be taken for a header and copied.
void check_header(Texts texts, std::uint64_t header) {
  const auto is_all_header = [&](std::string_view text) {
    return split_lines(text).size() <= header;
  };
  if (header > 0 && texts.size() > 1 && std::ranges::all_of(texts, is_all_header))
    throw Failure("each text has its own --header, and none has a line below it; join the lines");
}

std::size_t checked_texts(Texts texts) {
  std::size_t count = 0;
  for (std::size_t size = 0; count < texts.size() && size < KeyMismatchCheck::kCheckedBytes;
       ++count)
    size += texts[count].size() + 1;
  return count;
}

Mapping mapping_of(Texts texts, Texts keys, const Options& options, Direction direction) {
  if (!keys.empty() && keys.size() != texts.size())
    throw Failure("there are {} for {}", counted(keys.size(), "key"),
                  counted(texts.size(), "text"));
  check_header(texts, options.header);
  CipherOptions cipher = cipher_options(options, direction);
  const std::size_t keyed_step = keys.empty() ? 0 : step_without_key(cipher);
  DecoderFactory decoders =
      keys.empty() ? choose_decoder(cipher, best_kernels()) : with_some_key(cipher, keyed_step);
  return {.options = &options,
          .cipher = std::move(cipher),
          .decoders = std::move(decoders),
          .has_own_keys = !keys.empty(),
          .keyed_step = keyed_step,
          .texts = texts.size(),
          .watched = options.on_warning ? checked_texts(texts) : 0};
}

/// Enough that threads seldom meet, and few enough that they end together.
Items in_runs(Texts texts) {
  constexpr std::size_t kBytes = 64 << 10;
  constexpr std::size_t kOverhead = 64;
  std::size_t size = 1;
  for (const std::string_view text : texts) size += text.size() + kOverhead;
  return {texts.size(), 1 + kBytes * texts.size() / size};
}

/// Says what no one text could tell.
void conclude(const Mapping& mapping, const Shares& shares) {
  MatchStats match_stats;
  std::optional<Share::Warning> first;
  for (const auto& share : shares) {
    if (!share) continue;
    match_stats.add(share->match_stats());
    const auto& warning = share->first_warning();
    if (warning && (!first || warning->item < first->item)) first = warning;
  }
  if (const auto error = match_stats.error()) throw Failure("{}", error->text);
  if (!mapping.options->on_warning) return;
  const auto warn = [&](std::string_view text) { mapping.options->on_warning(with_flags(text)); };
  for (const KeyWarning& warning : mapping.decoders.warnings) warn(diagnostic_for(warning).text);
  if (first)
    warn(mapping.texts > 1 ? fmt::format("item {}: {}", first->item, first->text) : first->text);
}

std::string map_text(std::string_view text, const Options& options, Direction direction) {
  const Mapping mapping = mapping_of({&text, 1}, {}, options, direction);
  Shares shares;
  std::string result = shares.emplace_back(std::make_unique<Share>(mapping))->map_only(text);
  conclude(mapping, shares);
  return result;
}

TextList map_each(Texts texts, Texts keys, const Options& options, Direction direction) {
  const Mapping mapping = mapping_of(texts, keys, options, direction);
  Workers workers(useful_threads(options.threads));
  const auto shares = std::make_shared<Shares>(workers.size());
  std::vector<std::string_view> results(texts.size());
  for_each_item(in_runs(texts), workers, options.stop, [&](std::size_t thread, std::size_t i) {
    std::unique_ptr<Share>& share = (*shares)[thread];
    if (!share) share = std::make_unique<Share>(mapping);
    results[i] = share->map(i, texts[i], keys.empty() ? "" : keys[i]);
  });
  conclude(mapping, *shares);
  return {std::move(results), shares};
}

}  // namespace
}  // namespace api

std::string decode(std::string_view text, const Options& options) {
  return api::with_public_errors([&] { return api::map_text(text, options, Direction::decode); });
}

std::string encode(std::string_view text, const Options& options) {
  return api::with_public_errors([&] { return api::map_text(text, options, Direction::encode); });
}

TextList decode_each(api::Texts texts, const Options& options, api::Texts keys) {
  return api::with_public_errors(
      [&] { return api::map_each(texts, keys, options, Direction::decode); });
}

TextList encode_each(api::Texts texts, const Options& options, api::Texts keys) {
  return api::with_public_errors(
      [&] { return api::map_each(texts, keys, options, Direction::encode); });
}

}  // namespace untwist
