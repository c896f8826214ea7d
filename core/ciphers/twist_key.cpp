#include "core/ciphers/twist_key.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <string>
#include <utility>

#include "core/ciphers/twist.hpp"
#include "core/crack/node.hpp"
#include "core/crack/shortlist.hpp"
#include "core/language/punctuation.hpp"
#include "core/language/score.hpp"
#include "core/modular.hpp"
#include "core/random.hpp"

namespace untwist::twist {
namespace {

/// Represents any modulus that is so large that only one key remains possible.
constexpr std::uint64_t kHugeModulus = kMaxKey + 1;

/// Returns the number of distinct residues modulo `length` among the keys that `known` allows.
std::uint64_t choices(const TwistKey& known, std::size_t length) {
  return known.determines(length) ? 1 : length / std::gcd<std::uint64_t>(known.modulus, length);
}

/// A message decoded with key 1. The key affects only the order of the symbols, so these are
/// already the plaintext's symbols, and the plaintext is obtained by reading them at a fixed
/// stride.
class Symbols {
 public:
  Symbols(std::string text, const LanguageModel& model) : text_(std::move(text)), model_(&model) {}

  std::size_t size() const { return text_.size(); }

  /// Returns the cost of up to `most` symbols, read at `stride` starting from position `at`.
  double bits(std::size_t at, std::size_t stride, std::size_t most) {
    piece_.resize(std::min(size(), most));
    for (char& c : piece_) c = take(at, stride);
    return estimated_bits(*model_, piece_);
  }

  /// Whether the symbols are on average more probable in the language than uniformly random ones.
  /// The result does not depend on the key.
  bool may_be_language() const {
    const auto mean_bits = [this](std::string_view text) {
      double sum = 0;
      for (const char& c : text) sum += character_bits(*model_, {&c, 1});
      return sum / static_cast<double>(text.size());
    };
    return mean_bits(std::string_view(text_).substr(0, kCrackSample)) < mean_bits(kSymbols) - 0.3;
  }

  /// Returns the description length, in symbols, of the text at `stride` when it is treated as
  /// periodic: one period, plus a charge for each break in the pattern. Returns `most` if the
  /// length would be at least `most`, or if there are more breaks than a heading would cause.
  /// Subtracts the work done from the budget `steps`.
  std::size_t unrepeated(std::size_t stride, std::size_t most, std::int64_t& steps) {
    constexpr std::size_t kProbe = 64;
    // The cost of a break, which includes specifying its position.
    constexpr std::size_t kBreak = 4;
    piece_.clear();
    for (std::size_t at = size() / 8 * stride % size(); piece_.size() < most + kProbe; --steps) {
      piece_ += take(at, stride);
      if (piece_.size() > kProbe && piece_.ends_with({piece_.data(), kProbe})) break;
    }
    const std::size_t period = piece_.size() - kProbe;
    const std::size_t limit =
        std::min(most, period + kBreak * std::min<std::size_t>(size() / 256, 64));
    std::size_t count = period;
    std::size_t earlier = 0;
    std::size_t later = 0;
    for (std::size_t i = 0; i < size() && count < limit; ++i, --steps) {
      const char c = take(later, stride);
      if (i >= period && c != take(earlier, stride)) count += kBreak;
    }
    return count < limit ? count : most;
  }

 private:
  char take(std::size_t& at, std::size_t stride) const {
    return text_[std::exchange(at, std::min(at + stride, at + stride - size()))];
  }

  std::string text_;
  const LanguageModel* model_;
  std::string piece_;
};

constexpr std::size_t kWindow = 14;
constexpr std::size_t kLongMessage = 256;
constexpr double kMarginBits = 24;
/// The margin for a total over several windows. A wrong key costs about 50 bits more per window.
constexpr double kWideMarginBits = 120;
constexpr std::size_t kManyKeys = 1 << 20;

struct Trial {
  std::uint64_t key;
  std::size_t stride;
  float bits;
};

/// Keeps only the trials that `shortlist` selects, best first.
void keep_best(std::vector<Trial>& trials, double margin, std::size_t fewest) {
  std::vector<float> costs(trials.size());
  std::ranges::transform(trials, costs.begin(), &Trial::bits);
  std::vector<Trial> best;
  for (const std::size_t i : shortlist(costs, margin, fewest, kManyKeys)) best.push_back(trials[i]);
  trials = std::move(best);
}

/// Scores the keys that `known` allows on a short prefix of the plaintext, which eliminates most of
/// them.
std::vector<Trial> try_prefixes(TwistKey known, Symbols& symbols, std::size_t fewest) {
  std::uint64_t count =
      std::min(choices(known, symbols.size()), (kMaxKey - known.least) / known.modulus + 1);
  if (count > kManyKeys && !symbols.may_be_language()) count = kManyKeys;
  const double margin = symbols.size() > kLongMessage ? 40 : kMarginBits;
  std::vector<Trial> trials;
  for (std::uint64_t i = 0; i < count; ++i) {
    const std::uint64_t key = known.least + i * known.modulus;
    const auto stride = inverse(key, symbols.size());
    if (stride)
      trials.push_back({key, *stride, static_cast<float>(symbols.bits(0, *stride, kWindow))});
    if (trials.size() == 2 * kManyKeys) keep_best(trials, margin, fewest);
  }
  keep_best(trials, margin, fewest);
  return trials;
}

/// Adds to each trial the cost of `count` windows at random positions in the message, and prunes
/// the trials after each. A window starts at the same symbol for every key.
void read_windows(std::vector<Trial>& trials, Symbols& symbols, std::size_t count,
                  std::size_t fewest) {
  Random random(count);
  for (std::size_t window = 0; window < count && trials.size() > 1; ++window) {
    const std::size_t at = random.below(symbols.size());
    for (Trial& trial : trials)
      trial.bits += static_cast<float>(symbols.bits(at, trial.stride, kWindow));
    keep_best(trials, kWideMarginBits, fewest);
  }
}

/// Scores a second window, which eliminates most of the remaining keys before the whole message is
/// scored.
void narrow_short(std::vector<Trial>& trials, Symbols& symbols, std::size_t fewest) {
  constexpr std::size_t kMaxRead = 64;
  trials.resize(std::min(trials.size(), std::max(fewest, kMaxRead)));
  if (trials.size() <= fewest || symbols.size() < 3 * kWindow) return;
  for (Trial& trial : trials) {
    const std::size_t next = kWindow * trial.stride % symbols.size();
    trial.bits += static_cast<float>(symbols.bits(next, trial.stride, kWindow));
  }
  keep_best(trials, kMarginBits, fewest);
}

/// Several keys survive a few windows only if the text is repetitive. The wrong keys then jump from
/// one repetition to another, and score well except at a discontinuity wherever they wrap around.
/// Such a discontinuity may even score better than the true text, so a key that makes the text
/// repeat exactly is preferred. Returns the number of remaining keys that the sample cannot
/// distinguish.
std::size_t narrow_long(std::vector<Trial>& trials, Symbols& symbols, std::size_t fewest) {
  read_windows(trials, symbols, 6, fewest);
  const auto is_near = [&](const Trial& trial) {
    return trial.bits <= trials[0].bits + kWideMarginBits;
  };
  const std::size_t near = std::ranges::count_if(trials, is_near);
  if (near < 2) return 0;

  const std::size_t effort = 100 * symbols.size();
  auto steps = static_cast<std::int64_t>(effort);
  std::size_t least = symbols.size() / 2;
  std::optional<Trial> winner;
  for (std::size_t i = 0; i < near && steps >= 0; ++i) {
    const std::size_t count = symbols.unrepeated(trials[i].stride, least, steps);
    if (count < std::exchange(least, count)) winner = trials[i];
  }
  if (winner) {
    trials = {*winner};
    return steps < 0 ? near : 0;
  }
  if (symbols.size() <= kCrackSample) return 0;
  read_windows(trials, symbols, std::min(effort / near, symbols.size()) / kWindow, 1);
  trials.resize(1);
  return near;
}

}  // namespace

bool TwistKey::determines(std::size_t length) const {
  return length == 0 || modulus == kHugeModulus || modulus % length == 0;
}

TwistKey TwistKey::narrowed(std::uint64_t key, std::size_t length) const {
  const std::uint64_t factor = choices(*this, length);
  return {key, modulus > kMaxKey / factor ? kHugeModulus : modulus * factor};
}

std::vector<TwistGuess> refine(TwistKey known, std::span<const std::string_view> messages,
                               const LanguageModel& model, std::size_t fewest) {
  const std::size_t length = messages[0].size();
  std::vector<Symbols> texts;
  for (const std::string_view message : messages) {
    std::string text(length, '\0');
    if (!map(Direction::decode, 1, message, text.data())) return {};
    texts.emplace_back(std::move(text), model);
  }

  std::vector<Trial> trials = try_prefixes(known, texts[0], fewest);
  const std::size_t rivals = length > kLongMessage ? narrow_long(trials, texts[0], fewest) : 0;
  if (length <= kLongMessage) narrow_short(trials, texts[0], fewest);
  if (trials.size() == 1) return {{known.narrowed(trials[0].key, length), 0, rivals}};

  std::vector<TwistGuess> guesses;
  for (const Trial& trial : trials) {
    // People choose small keys, so a small key that has matched so far is likely to be the true
    // key.
    double bits = known.modulus > 1 ? std::log2(trial.key) : 0;
    for (Symbols& text : texts) bits += text.bits(0, trial.stride, kCrackSample);
    guesses.push_back({known.narrowed(trial.key, length), bits, rivals});
  }
  std::ranges::stable_sort(guesses, {}, &TwistGuess::bits);
  return guesses;
}

}  // namespace untwist::twist
