#include "core/crack/screening/unusual_pairs.hpp"

#include <algorithm>
#include <array>
#include <bitset>
#include <cmath>
#include <cstddef>
#include <functional>
#include <numeric>

#include "core/language/costs.hpp"

namespace untwist {
namespace {

constexpr std::size_t kClasses = PairFilter::kClasses;
using Classes = std::bitset<kClasses>;
/// A number for each class, and for each pair of classes.
using ClassValues = std::array<float, kClasses>;
using PairValues = std::array<ClassValues, kClasses>;

/// The frequency of each class in a shuffled text. The rare letters and the digits are made more
/// common, as they are under a wrong key or in a code.
ClassValues garbled_frequencies(const LanguageModel& model) {
  const Quadgrams& table = model.spaced();
  ClassValues frequencies{};
  frequencies[PairFilter::class_of(' ')] = std::exp2(-in_bits(table.cost_alone(table.gap())));
  frequencies[PairFilter::class_of('0')] = tuning::kAddedFrequency;
  for (std::size_t letter = 0; letter < table.gap(); ++letter) {
    frequencies[PairFilter::class_of(model.letters().spelling(letter).back())] +=
        std::exp2(-in_bits(table.cost_alone(letter))) + tuning::kAddedFrequency;
  }
  return frequencies;
}

/// What the filter gains by having each pair. That is its mean count in a shuffled and a reversed
/// text, less a multiple of its count in `text`.
PairValues gains_of_pairs(std::string_view text, const LanguageModel& model, std::size_t distance) {
  PairValues counts{};
  for (std::size_t at = distance; at < text.size(); ++at)
    ++counts[PairFilter::class_of(text[at - distance])][PairFilter::class_of(text[at])];
  const ClassValues garbled = garbled_frequencies(model);
  PairValues gains;
  for (std::size_t first = 0; first < kClasses; ++first) {
    for (std::size_t second = 0; second < kClasses; ++second) {
      const float shuffled = garbled[first] * garbled[second] * static_cast<float>(text.size());
      gains[first][second] = std::midpoint(shuffled, counts[second][first]) -
                             tuning::kUsualPairWeight * counts[first][second];
    }
  }
  // A code such as `decimal` consists of digits.
  constexpr std::size_t kDigit = PairFilter::class_of('0');
  gains[kDigit][kDigit] += tuning::kAddedFrequency * static_cast<float>(text.size());
  return gains;
}

struct Group {
  Classes firsts;
  Classes seconds;
  float gain = 0;
};

/// Starts from the class `seed`, and chooses in turn the best second classes for the first ones,
/// and the best first classes for those.
Group group_from(std::size_t seed, const PairValues& gains) {
  constexpr int kRounds = 3;
  Group group;
  group.firsts.set(seed);
  for (int round = 0; round < kRounds; ++round) {
    ClassValues sums{};
    for (std::size_t first = 0; first < kClasses; ++first) {
      if (group.firsts[first])
        std::ranges::transform(sums, gains[first], sums.begin(), std::plus());
    }
    group = {};
    ClassValues totals{};
    for (std::size_t second = 0; second < kClasses; ++second) {
      if (sums[second] <= 0) continue;
      group.seconds.set(second);
      for (std::size_t first = 0; first < kClasses; ++first) totals[first] += gains[first][second];
    }
    for (std::size_t first = 0; first < kClasses; ++first) {
      group.firsts[first] = totals[first] > 0;
      group.gain += std::max(totals[first], 0.0F);
    }
  }
  return group;
}

}  // namespace

PairFilter unusual_pairs(std::string_view text, const LanguageModel& model) {
  PairFilter filter{.distance = model.letters().spelling(0).size()};
  PairValues gains = gains_of_pairs(text, model, filter.distance);
  for (int bit = 0; bit < PairFilter::kGroups; ++bit) {
    Group best;
    for (std::size_t seed = 0; seed < kClasses; ++seed)
      best = std::ranges::max(best, group_from(seed, gains), {}, &Group::gain);
    for (std::size_t each = 0; each < kClasses; ++each) {
      filter.firsts[each] |= static_cast<int>(best.firsts[each]) << bit;
      filter.seconds[each] |= static_cast<int>(best.seconds[each]) << bit;
      for (std::size_t second = 0; second < kClasses; ++second) {
        if (best.firsts[each] && best.seconds[second]) gains[each][second] = 0;
      }
    }
  }
  return filter;
}

}  // namespace untwist
