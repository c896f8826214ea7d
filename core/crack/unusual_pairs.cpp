#include "core/crack/unusual_pairs.hpp"

#include <algorithm>
#include <array>
#include <bitset>
#include <cmath>
#include <tuple>
#include <utility>
#include <vector>

#include "core/language/costs.hpp"

namespace untwist {
namespace {

/// A set of pairs of classes. The row of the first class has a bit for each second class.
using PairSet = std::array<std::bitset<PairFilter::kClasses>, PairFilter::kClasses>;

auto pair_in(PairSet& pairs, char first, char second) {
  return pairs[PairFilter::class_of(first)][PairFilter::class_of(second)];
}

char last_byte(const LanguageModel& model, std::size_t symbol) {
  return symbol == model.spaced().gap() ? ' ' : model.letters().spelling(symbol).back();
}

/// The cost of a letter or a gap in a text that was decoded with a wrong key.
int wrong_key_cost(const LanguageModel& model, std::size_t symbol) {
  return symbol == model.spaced().gap() ? model.spaced().cost_alone(symbol)
                                        : model.irregular_cost(symbol);
}

/// Returns the pairs of letters, or of a letter and a gap, that cost at least `bits` more in the
/// language than under a wrong key.
PairSet rare_pairs(const LanguageModel& model, double bits) {
  const Quadgrams& table = model.spaced();
  PairSet all;
  PairSet common;
  for (std::size_t first = 0; first <= table.gap(); ++first) {
    for (std::size_t second = 0; second <= table.gap(); ++second) {
      pair_in(all, last_byte(model, first), last_byte(model, second)) = true;
      if (in_bits(table.cost_after(first, second) - wrong_key_cost(model, second)) < bits)
        pair_in(common, last_byte(model, first), last_byte(model, second)) = true;
    }
  }
  for (std::size_t row = 0; row < all.size(); ++row) all[row] &= ~common[row];
  all[0][0] = false;
  return all;
}

/// Removes the pairs that recur in `sample`, since they are ordinary in this input. Returns how
/// many of the others it has in each window, which predicts how many the rest of the input has.
double remove_recurring_pairs(PairSet& pairs, std::string_view sample, std::size_t distance) {
  PairSet seen;
  double others = 0;
  for (std::size_t at = distance; at < sample.size(); ++at) {
    auto is_unusual = pair_in(pairs, sample[at - distance], sample[at]);
    if (!is_unusual) continue;
    is_unusual = pair_in(seen, sample[at - distance], sample[at]).flip();
    others += is_unusual ? 1 : -1;
  }
  return PairWindow::kSize * others / static_cast<double>(sample.size() + 1);
}

/// Returns a filter that has only pairs of `pairs`, and about four fifths of them. Each group is
/// grown greedily, by adding the first character with which it has the most new pairs.
PairFilter filter_for(const PairSet& pairs, std::size_t distance) {
  using Classes = PairSet::value_type;
  constexpr std::size_t kGapWeight = 5;  // A gap is this many times as common as a letter.
  PairSet uncovered = pairs;
  const auto allows = [&](std::size_t first, Classes seconds) {
    return (seconds & ~pairs[first]).none();
  };
  const auto gain = [&](Classes seconds) {
    std::size_t sum = 0;
    for (std::size_t first = 0; first < pairs.size(); ++first) {
      if (!allows(first, seconds)) continue;
      const Classes added = uncovered[first] & seconds;
      sum += (first == 0 ? kGapWeight : 1) * (added.count() + (added[0] ? kGapWeight - 1 : 0));
    }
    return sum;
  };
  PairFilter filter{.distance = distance};
  for (int group = 0; group < 8; ++group) {
    Classes best;
    for (Classes seconds = ~best; seconds.any();) {
      std::pair<std::size_t, Classes> next;
      for (const Classes row : pairs) {
        const std::size_t own = (row & seconds) == seconds ? 0 : gain(row & seconds);
        if (own > next.first) next = {own, row & seconds};
      }
      seconds = next.second;
      if (next.first > gain(best)) best = seconds;
    }
    for (std::size_t each = 0; each < pairs.size(); ++each) {
      filter.seconds[each] |= static_cast<int>(best[each]) << group;
      if (!allows(each, best)) continue;
      filter.firsts[each] |= 1 << group;
      uncovered[each] &= ~best;
    }
  }
  return filter;
}

UnusualPairs with_threshold(const PairSet& pairs, std::size_t distance, double rate) {
  const double threshold = tuning::kMinUnusualPairs + tuning::kUnusualPairFactor * rate;
  return {filter_for(pairs, distance),
          static_cast<int>(std::min(threshold, tuning::kMaxUnusualPairs))};
}

}  // namespace

UnusualPairs rarest_pairs(std::string_view text, const LanguageModel& model) {
  constexpr std::size_t kClasses = PairFilter::kClasses;
  const std::size_t distance = model.letters().spelling(0).size();
  std::array<std::array<int, kClasses>, kClasses> counts{};
  for (std::size_t at = distance; at < text.size(); ++at)
    ++counts[PairFilter::class_of(text[at - distance])][PairFilter::class_of(text[at])];
  // The pairs are ranked by how much commoner they are in the text than under a wrong key.
  std::vector<std::tuple<int, std::size_t, std::size_t>> ranked;
  for (std::size_t first = 0; first <= model.spaced().gap(); ++first) {
    for (std::size_t second = 0; second <= model.spaced().gap(); ++second) {
      const std::size_t row = PairFilter::class_of(last_byte(model, first));
      const std::size_t column = PairFilter::class_of(last_byte(model, second));
      const int as_wrong = wrong_key_cost(model, first) + wrong_key_cost(model, second);
      if (row + column > 0)
        ranked.emplace_back(log2_units(counts[row][column] + 1) + as_wrong, row, column);
    }
  }
  std::ranges::sort(ranked);
  PairSet pairs;
  double total = 0;
  for (double rank = 0; const auto& [cost, row, column] : ranked) {
    if (++rank > tuning::kRarePairShare * static_cast<double>(ranked.size()) &&
        counts[row][column] > 1)
      continue;
    pairs[row][column] = true;
    total += counts[row][column];
  }
  return with_threshold(pairs, distance,
                        PairWindow::kSize * total / static_cast<double>(text.size()));
}

UnusualPairs unusual_pairs(std::string_view sample, const LanguageModel& model) {
  const std::size_t distance = model.letters().spelling(0).size();
  PairSet pairs = rare_pairs(model, -HUGE_VAL);
  double rate = remove_recurring_pairs(pairs, sample, distance);
  // A sample that repeats a few templates already has all the pairs that are to be expected.
  if (rate > tuning::kClosedVocabularyRate) {
    pairs = rare_pairs(model, tuning::kUnusualPairBits);
    rate = remove_recurring_pairs(pairs, sample, distance);
  }
  return with_threshold(pairs, distance, rate);
}

}  // namespace untwist
