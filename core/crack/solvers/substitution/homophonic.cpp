#include "core/crack/solvers/substitution/homophonic.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <string>

#include "core/crack/candidate_set.hpp"
#include "core/crack/rivals/rival.hpp"
#include "core/crack/solvers/local_search.hpp"
#include "core/language/costs.hpp"
#include "core/option_ref.hpp"

namespace untwist {
namespace {

/// The cost of a key is that of its letters, plus that of choosing among each letter's symbols.
/// Without the second part, the best key would use only a few common letters.
class HomophonicText {
 public:
  /// Takes the start of `text`, and the passages in which symbols that were rare until then occur.
  HomophonicText(const LanguageModel& model, std::span<const std::uint8_t> text, const Pins& known)
      : model_(model),
        table_(model.unspaced()),
        known_(known),
        places_(known.size()),
        grams_(known.size()) {
    constexpr std::size_t kStart = 800;
    constexpr std::size_t kEnough = 6;
    constexpr std::size_t kAround = 8;
    for (std::size_t at = 0, taken = 0; at < text.size(); ++at) {
      if (at < taken || (at > 0 && places_[text[at]].size() >= kEnough)) continue;
      const std::size_t from = std::max(at, taken + kAround) - kAround;
      if (at == 0 || from > taken) symbols_.insert(symbols_.end(), kContext, kBreak);
      taken = std::min(at == 0 ? kStart : at + kAround, text.size());
      for (const std::uint8_t symbol : text.subspan(from, taken - from)) {
        places_[symbol].push_back(symbols_.size());
        symbols_.push_back(symbol);
      }
    }
    for (std::size_t end = kContext; end < symbols_.size(); ++end) {
      for (std::size_t at = end - kContext; at <= end && symbols_[end] != kBreak; ++at) {
        if (symbols_[at] == kBreak) continue;
        std::vector<std::size_t>& ends = grams_[symbols_[at]];
        if (ends.empty() || ends.back() != end) ends.push_back(end);
      }
    }
    for (std::size_t count = 0; count <= symbols_.size(); ++count)
      choice_costs_.push_back(
          units(static_cast<double>(count) * std::log2(std::max<std::size_t>(count, 1))));
  }

  std::size_t size() const { return symbols_.size() - std::ranges::count(symbols_, kBreak); }

  /// Returns the cost of choosing the symbols under `key`, apart from a constant.
  int choice_cost(const Arrangement& key) const {
    int sum = 0;
    for (const std::size_t count : letter_counts(key)) sum += choice_costs_[count];
    return sum - choice_costs_[size()];
  }

  int cost(const Arrangement& key) const {
    LongGramScorer scorer(model_, table_);
    int sum = choice_cost(key);
    for (const std::uint8_t symbol : symbols_) {
      const int cost = scorer.add(symbol == kBreak ? table_.unknown() : key[symbol]);
      sum += symbol == kBreak ? 0 : cost;
    }
    return sum;
  }

  std::string plaintext(const Arrangement& key) const {
    std::string text;
    for (const std::uint8_t symbol : std::span(symbols_).subspan(kContext))
      text += symbol == kBreak ? "\n" : model_.letters().spelling(key[symbol]);
    return text;
  }

  /// Anneals by Gibbs sampling: each symbol in turn gets a letter at random, according to the cost
  /// of the quadgrams that contain it.
  Optimum run(Random& random) const {
    constexpr int kSweeps = 600;
    const auto letters = static_cast<std::uint8_t>(table_.gap());
    Arrangement key(known_.size());
    for (std::size_t i = 0; i < key.size(); ++i)
      key[i] = known_[i] >= 0 ? known_[i] : random.below(letters);
    std::vector<std::uint8_t> plain(symbols_.size());
    std::ranges::transform(symbols_, plain.begin(), [&](auto symbol) {
      return symbol == kBreak ? table_.unknown() : key[symbol];
    });
    std::vector<std::size_t> counts = letter_counts(key);
    const double hottest = 1 + 0.35 * static_cast<double>(size()) / static_cast<double>(key.size());
    for (int sweep = 0; sweep < kSweeps; ++sweep) {
      const double temperature = Quadgrams::kUnitsPerBit * hottest * (1 - 0.55 * sweep / kSweeps);
      for (std::size_t symbol = 0; symbol < key.size(); ++symbol) {
        if (known_[symbol] >= 0) continue;
        const std::size_t count = places_[symbol].size();
        counts[key[symbol]] -= count;
        std::pair<double, std::uint8_t> best(HUGE_VAL, 0);
        for (std::uint8_t letter = 0; letter < letters; ++letter) {
          const int cost = cost_with(symbol, letter, plain) +
                           choice_costs_[counts[letter] + count] - choice_costs_[counts[letter]];
          best = std::min(best, {cost + temperature * gumbel_noise(random), letter});
        }
        key[symbol] = best.second;
        counts[best.second] += count;
        for (const std::size_t at : places_[symbol]) plain[at] = best.second;
      }
    }
    const auto change = [&](Arrangement& changed, RandomDigits& digits) {
      const std::size_t symbol = digits.below(changed.size());
      if (known_[symbol] < 0) changed[symbol] = digits.below(letters);
    };
    return anneal(std::move(key), {4 * known_.size() * letters, hottest / 2, 0}, random, change,
                  std::bind_front(&HomophonicText::cost, this));
  }

  /// The neighbours of a key give one symbol another letter.
  std::vector<Arrangement> neighbours(const Arrangement& key) const {
    std::vector<Arrangement> keys = replacements(table_.gap(), key);
    const auto fits = [](int pin, int letter) { return pin < 0 || pin == letter; };
    std::erase_if(keys,
                  [&](const auto& other) { return !std::ranges::equal(known_, other, fits); });
    return keys;
  }

 private:
  static constexpr std::size_t kContext = 3;
  static constexpr std::uint8_t kBreak = 255;  ///< It stands for the text between two passages.

  /// The lowest of several costs, each with this noise added, is a sample from their distribution.
  static float gumbel_noise(Random& random) {
    static const auto table = [] {
      std::array<float, 256> logarithms = exponential_quantiles();
      for (float& each : logarithms) each = std::log(each);
      return logarithms;
    }();
    return table[random.below(table.size())];
  }

  std::vector<std::size_t> letter_counts(const Arrangement& key) const {
    std::vector<std::size_t> counts(table_.gap());
    for (std::size_t symbol = 0; symbol < key.size(); ++symbol)
      counts[key[symbol]] += places_[symbol].size();
    return counts;
  }

  /// Puts `letter` into `plain` for `symbol`, and returns the cost of the quadgrams that it is in.
  int cost_with(std::size_t symbol, std::uint8_t letter, std::span<std::uint8_t> plain) const {
    for (const std::size_t at : places_[symbol]) plain[at] = letter;
    int sum = 0;
    for (const std::size_t end : grams_[symbol])
      sum += table_.cost(plain[end - 3], plain[end - 2], plain[end - 1], plain[end]);
    return sum;
  }

  const LanguageModel& model_;
  Quadgrams table_;
  const Pins& known_;
  std::vector<std::uint8_t> symbols_;
  std::vector<std::vector<std::size_t>> places_;  ///< The positions of each symbol.
  std::vector<std::vector<std::size_t>> grams_;   ///< The last positions of its quadgrams.
  std::vector<int> choice_costs_;                 ///< n log n, for each n.
};

}  // namespace

std::vector<Homophones> find_homophones(const Task& task, std::span<const std::uint8_t> text,
                                        const Pins& known) {
  constexpr std::size_t kMinEach = 4;
  const LanguageModel& model = *task.context.model;
  const auto open = static_cast<std::size_t>(std::ranges::count(known, -1));
  // With fewer occurrences of each symbol, a key costs more than the language can save.
  if (task.context.is_guess && text.size() < kMinEach * open) return {};
  const HomophonicText excerpt(model, text, known);
  const double letter_bits = std::log2(model.letters().size());
  // The choice of symbols is free as long as the letters are as varied as those of a language.
  const auto key_bits = [&](const Arrangement& key) {
    const double usual =
        (letter_bits - tuning::kOuterKeyLetterBits) * static_cast<double>(excerpt.size());
    return letter_bits * static_cast<double>(open) +
           std::max(usual + in_bits(excerpt.choice_cost(key)), 0.0);
  };
  bool is_readable = false;
  LocalSearch search(task, [&](const Arrangement& key) {
    const Score score =
        score_with_cribs(task.context, task.node, excerpt.plaintext(key), Depth::exact).first;
    is_readable |= score.saved() > key_bits(key) / 2;
    return score.bits + in_bits(excerpt.choice_cost(key));
  });
  search.visit(
      best_of_runs(task, {.runs = 14, .agreeing = 2},
                   [&](std::size_t /*run*/, Random& random) { return excerpt.run(random); }));
  if (is_readable)
    search.explore(std::bind_front(&HomophonicText::neighbours, &excerpt),
                   std::bind_front(&HomophonicText::cost, &excerpt), SIZE_MAX);
  std::vector<Homophones> found;
  for (const auto& [bits, key] : search.visited()) {
    if (!found.empty()) found[0].uncertainty.odds += odds_of(search.best_bits() - bits);
    if (found.size() < task.wanted) found.push_back({key, key_bits(key)});
  }
  if (!is_readable) found[0].uncertainty.odds += 1;
  found[0].uncertainty.warning =
      "some symbols are uncertain; give more text, or their letters with " + option_ref("known");
  return found;
}

}  // namespace untwist
