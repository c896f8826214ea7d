#include "core/ciphers/twist_key.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <string>

#include "core/ciphers/twist.hpp"
#include "core/modular.hpp"
#include "core/search/ranking.hpp"
#include "core/search/shortlist.hpp"

namespace untwist::twist {
namespace {

/// Stands for any modulus so large that only one key is left.
constexpr std::uint64_t kWhole = kMaxKey + 1;

/// How many of the keys differ modulo `length`.
std::uint64_t choices(const TwistKey& known, std::size_t length) {
  return known.settles(length) ? 1 : length / std::gcd<std::uint64_t>(known.modulus, length);
}

/// The symbols of a message do not depend on the key, only their order does: with key 1 they come
/// out shifted back, and the plaintext takes every `stride`-th of them.
double prefix_bits(std::string_view symbols, std::size_t stride, std::size_t most,
                   const LanguageModel& model, std::string& scratch) {
  scratch.resize(std::min(symbols.size(), most));
  for (std::size_t at = 0; char& c : scratch) {
    c = symbols[at];
    at = std::min(at + stride, at + stride - symbols.size());
  }
  return model.read(scratch).bits;
}

}  // namespace

bool TwistKey::settles(std::size_t length) const {
  return length == 0 || modulus == kWhole || modulus % length == 0;
}

TwistKey TwistKey::settled(std::uint64_t key, std::size_t length) const {
  const std::uint64_t factor = choices(*this, length);
  return {key, modulus > kMaxKey / factor ? kWhole : modulus * factor};
}

std::vector<TwistGuess> refine(TwistKey known, std::span<const std::string_view> messages,
                               const LanguageModel& model, std::size_t fewest) {
  constexpr std::size_t kPrefix = 14;
  constexpr double kMarginBits = 24;
  constexpr std::size_t kMostRead = 64;
  const std::size_t length = messages[0].size();
  std::vector<std::string> symbols;
  for (const std::string_view message : messages) {
    if (!decode(1, message, symbols.emplace_back(length, '\0').data())) return {};
  }

  // Most keys are ruled out on a short prefix.
  std::vector<std::uint64_t> keys;
  std::vector<float> costs;
  std::string scratch;
  const std::uint64_t count =
      std::min(choices(known, length), (kMaxKey - known.least) / known.modulus + 1);
  for (std::uint64_t i = 0; i < count; ++i) {
    const std::uint64_t key = known.least + i * known.modulus;
    const auto stride = inverse(key, length);
    if (!stride) continue;
    keys.push_back(key);
    costs.push_back(static_cast<float>(prefix_bits(symbols[0], *stride, kPrefix, model, scratch)));
  }

  std::vector<TwistGuess> guesses;
  for (const std::size_t i : shortlist(costs, kMarginBits, fewest, kMostRead)) {
    const auto stride = inverse(keys[i], length);
    // People choose small keys, so one that has fitted so far is likely to be the key itself.
    double bits = known.modulus > 1 ? std::log2(keys[i]) : 0;
    for (const std::string& text : symbols)
      bits += prefix_bits(text, stride.value_or(0), kCrackSample, model, scratch);
    guesses.push_back({known.settled(keys[i], length), bits});
  }
  std::ranges::stable_sort(guesses, {}, &TwistGuess::bits);
  return guesses;
}

}  // namespace untwist::twist
