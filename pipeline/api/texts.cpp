// The library's functions that decode and encode texts that are at hand.

#include <algorithm>
#include <mutex>
#include <utility>

#include "pipeline/api/bare_line.hpp"
#include "pipeline/api/call.hpp"
#include "pipeline/api/options.hpp"
#include "pipeline/api/pass.hpp"

namespace untwist {
namespace api {
namespace {

using Texts = std::span<const std::string_view>;

constexpr ResultOptions kStopAtFault{.fail_fast = true, .quiet = true};

DecoderFactory decoders_with(CipherOptions options, std::string_view key) {
  options.key.key = key;
  return choose_decoder(options, best_kernels());
}

/// Throws `Failure` if no key would suit the options, so that no one text gets the blame.
void check_for_own_keys(const CipherOptions& options, Texts texts, Texts keys) {
  if (keys.size() != texts.size())
    throw Failure("there are {} for {}", counted(keys.size(), "key"),
                  counted(texts.size(), "text"));
  if (options.key.has_key() || options.parts.key_field || options.random_keys.wanted)
    throw Failure("with a key for each text, give no --key, --pairs, --key-field or --random-key");
  const Cipher& cipher = find_cipher(options.cipher);
  if (!cipher.takes_key()) throw Failure("{} has no key, so it takes no list of them", cipher.name);
  decoders_with(options, KeyTemplate{&cipher, options.key, options.direction}.some_key());
}

/// Enough that threads seldom meet, and few enough that they end together.
Items in_runs(Texts texts) {
  constexpr std::size_t kBytes = 64 << 10;
  constexpr std::size_t kOverhead = 64;
  std::size_t size = 1;
  for (const std::string_view text : texts) size += text.size() + kOverhead;
  return {texts.size(), 1 + kBytes * texts.size() / size};
}

void refuse_lack_of_parts(const Yield& yield) {
  if (const auto verdict = yield.verdict()) throw Failure("{}", verdict->text);
}

std::string map_text(std::string_view text, const Options& options, Direction direction) {
  const CipherOptions inner = cipher_options(options, direction);
  const DecoderFactory decoders = choose_decoder(inner, best_kernels());
  BareLines bare_lines(inner, false);
  if (const auto result = bare_lines.map(text, {})) return std::string(*result);
  Outcome outcome = Pass{&options, kStopAtFault}(text, decoders);
  outcome.refuse_from(Severity::finding);
  refuse_lack_of_parts(outcome.yield);
  return std::move(outcome.text);
}

std::vector<std::string> map_each(Texts texts, Texts keys, const Options& options,
                                  Direction direction) {
  const CipherOptions inner = cipher_options(options, direction);
  const bool own_keys = !keys.empty();
  if (own_keys) check_for_own_keys(inner, texts, keys);
  const DecoderFactory decoders =
      own_keys ? DecoderFactory() : choose_decoder(inner, best_kernels());
  const Pass pass{&options, kStopAtFault, texts.size()};
  std::vector<std::string> results(texts.size());
  std::mutex mutex;
  Yield yield;

  const auto map_item = [&](BareLines& bare_lines, std::size_t i) {
    if (const auto result = bare_lines.map(texts[i], own_keys ? keys[i] : "")) {
      results[i] = *result;
      return;
    }
    Outcome outcome =
        own_keys ? pass(texts[i], decoders_with(inner, keys[i])) : pass(texts[i], decoders);
    outcome.refuse_from(Severity::finding);
    results[i] = std::move(outcome.text);
    const std::lock_guard lock(mutex);
    yield.add(outcome.yield);
  };
  Workers workers(useful_threads(options.threads));
  for_each_item(in_runs(texts), workers, options.stop, [&]() -> DoItem {
    return [&, own = std::make_shared<BareLines>(inner, own_keys)](std::size_t i) {
      map_item(*own, i);
    };
  });
  refuse_lack_of_parts(yield);
  return results;
}

}  // namespace
}  // namespace api

std::string decode(std::string_view text, const Options& options) {
  return api::with_public_errors([&] { return api::map_text(text, options, Direction::decode); });
}

std::string encode(std::string_view text, const Options& options) {
  return api::with_public_errors([&] { return api::map_text(text, options, Direction::encode); });
}

std::vector<std::string> decode_each(api::Texts texts, const Options& options, api::Texts keys) {
  return api::with_public_errors(
      [&] { return api::map_each(texts, keys, options, Direction::decode); });
}

std::vector<std::string> encode_each(api::Texts texts, const Options& options, api::Texts keys) {
  return api::with_public_errors(
      [&] { return api::map_each(texts, keys, options, Direction::encode); });
}

}  // namespace untwist
