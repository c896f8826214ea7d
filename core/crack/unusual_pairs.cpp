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

char last_byte(const LanguageModel& model, std::size_t symbol) {
  return symbol == model.spaced().gap() ? ' ' : model.letters().spelling(symbol).back();
}

/// The cost of a letter or a gap in a text that was decoded with a wrong key.
int wrong_key_cost(const LanguageModel& model, std::size_t symbol) {
  return symbol == model.spaced().gap() ? model.spaced().cost_alone(symbol)
                                        : model.irregular_cost(symbol);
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

}  // namespace

UnusualPairs unusual_pairs(std::string_view text, const LanguageModel& model) {
  const Quadgrams& table = model.spaced();
  const std::size_t distance = model.letters().spelling(0).size();
  const double windows = static_cast<double>(text.size() + 1) / PairWindow::kSize;
  std::array<std::array<int, PairFilter::kClasses>, PairFilter::kClasses> counts{};
  for (std::size_t at = distance; at < text.size(); ++at)
    ++counts[PairFilter::class_of(text[at - distance])][PairFilter::class_of(text[at])];

  // The pairs are ranked by how much commoner they are in the input than under a wrong key. The
  // language stands in for the counts that a short text lacks.
  std::vector<std::tuple<double, std::size_t, std::size_t>> ranked;
  double seen_once = 0;
  for (std::size_t first = 0; first <= table.gap(); ++first) {
    for (std::size_t second = 0; second <= table.gap(); ++second) {
      const std::size_t row = PairFilter::class_of(last_byte(model, first));
      const std::size_t column = PairFilter::class_of(last_byte(model, second));
      if (row + column == 0) continue;
      const double in_language = in_bits(table.cost_alone(first) + table.cost_after(first, second));
      const double as_wrong = in_bits(wrong_key_cost(model, first) + wrong_key_cost(model, second));
      const double count = counts[row][column] + tuning::kLanguagePairs * std::exp2(-in_language);
      ranked.emplace_back(count * std::exp2(as_wrong), row, column);
      seen_once += counts[row][column] == 1 ? 1 : 0;
    }
  }
  std::ranges::sort(ranked);

  // The pairs that occur once predict how many new ones will follow (the Good-Turing estimate). A
  // text that is long, or that repeats a few templates, has nearly all that are to be expected.
  const bool is_complete = seen_once / windows < tuning::kNewPairRate;
  PairSet pairs;
  double total = 0;
  for (double rank = 0; const auto& [ratio, row, column] : ranked) {
    const bool is_rare = ++rank <= tuning::kRarePairShare * static_cast<double>(ranked.size());
    const bool is_new = is_complete && counts[row][column] <= 1;
    if (!is_rare && !is_new) continue;
    pairs[row][column] = true;
    total += counts[row][column];
  }
  const double threshold = tuning::kMinUnusualPairs + tuning::kUnusualPairFactor * total / windows;
  return {filter_for(pairs, distance),
          static_cast<int>(std::min(threshold, tuning::kMaxUnusualPairs))};
}

}  // namespace untwist
