// The library's functions that decode and encode texts that are at hand.

#include <algorithm>
#include <memory_resource>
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

/// One thread's share of a list, and the memory of its results.
class Share {
 public:
  /// `decoders` is null if each text has its own key.
  Share(const CipherOptions& options, const DecoderFactory* decoders, const Pass& pass)
      : options_(&options),
        decoders_(decoders),
        pass_(&pass),
        bare_lines_(options, decoders == nullptr) {}

  std::string_view map(std::string_view text, std::string_view key) {
    if (const auto result = bare_lines_.map(text, key)) return keep(*result);
    const Outcome outcome =
        (*pass_)(text, decoders_ != nullptr ? *decoders_ : decoders_with(*options_, key));
    outcome.refuse_from(Severity::finding);
    yield_.add(outcome.yield);
    return keep(outcome.text);
  }

  const Yield& yield() const { return yield_; }

 private:
  std::string_view keep(std::string_view result) {
    if (result.empty()) return "";
    char* place = static_cast<char*>(memory_.allocate(result.size(), 1));
    return {place, result.copy(place, result.size())};
  }

  const CipherOptions* options_;
  const DecoderFactory* decoders_;
  const Pass* pass_;
  BareLines bare_lines_;
  Yield yield_;
  std::pmr::monotonic_buffer_resource memory_{std::pmr::new_delete_resource()};
};

TextList map_each(Texts texts, Texts keys, const Options& options, Direction direction) {
  const CipherOptions inner = cipher_options(options, direction);
  const bool own_keys = !keys.empty();
  if (own_keys) check_for_own_keys(inner, texts, keys);
  const DecoderFactory decoders =
      own_keys ? DecoderFactory() : choose_decoder(inner, best_kernels());
  const Pass pass{&options, kStopAtFault, texts.size()};
  Workers workers(useful_threads(options.threads));
  const auto shares = std::make_shared<std::vector<std::unique_ptr<Share>>>(workers.size());
  std::vector<std::string_view> results(texts.size());
  for_each_item(in_runs(texts), workers, options.stop, [&](std::size_t thread, std::size_t i) {
    std::unique_ptr<Share>& share = (*shares)[thread];
    if (!share) share = std::make_unique<Share>(inner, own_keys ? nullptr : &decoders, pass);
    results[i] = share->map(texts[i], own_keys ? keys[i] : "");
  });
  Yield yield;
  for (const auto& share : *shares) yield.add(share ? share->yield() : Yield());
  refuse_lack_of_parts(yield);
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
