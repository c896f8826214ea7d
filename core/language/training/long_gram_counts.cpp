#include "core/language/training/long_gram_counts.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <vector>

namespace untwist {
namespace {

using History = LongGrams::History;
using Runs = std::unordered_map<History, std::uint64_t>;
using Chances = std::unordered_map<History, double>;

constexpr History newest(History run, int length) {
  return run & ((History{1} << length * LongGrams::kSymbolBits) - 1);
}

/// Absolute discounting: a little of each n-gram's count is redistributed according to the
/// lower-order probability that `shorter` gives.
template <typename Shorter>
Chances chances_of(const Runs& runs, Shorter shorter) {
  constexpr double kDiscount = 0.9;
  struct Successors {
    double total = 0;
    double kinds = 0;
  };
  std::unordered_map<History, Successors> contexts;
  for (const auto& [run, count] : runs) {
    Successors& successors = contexts[run >> LongGrams::kSymbolBits];
    successors.total += static_cast<double>(count);
    ++successors.kinds;
  }
  // Extra weight for the lower order, since all occurrences of a rare context may come from one
  // name.
  constexpr double kBackOffWeight = 3;
  Chances chances;
  for (const auto& [run, count] : runs) {
    const auto [total, kinds] = contexts[run >> LongGrams::kSymbolBits];
    chances[run] = (static_cast<double>(count) - kDiscount +
                    (kDiscount * kinds + kBackOffWeight) * shorter(run)) /
                   (total + kBackOffWeight);
  }
  return chances;
}

struct RunEntry {
  std::uint64_t count;
  History run;
  int length;
  bool spaced;
  double chance;
};

void list_entries(const Runs& sixes, bool spaced, const Quadgrams& table,
                  std::vector<RunEntry>& entries) {
  Runs fives;
  for (const auto& [run, count] : sixes) fives[newest(run, 5)] += count;
  const Chances of_fives = chances_of(fives, [&](History run) {
    const auto symbol = [&](int back) { return LongGrams::symbol_in(run, back); };
    const double cost = table.cost(symbol(3), symbol(2), symbol(1), symbol(0));
    return std::exp2(-cost / Quadgrams::kUnitsPerBit);
  });
  const Chances of_sixes =
      chances_of(sixes, [&](History run) { return of_fives.at(newest(run, 5)); });
  const auto list = [&](const Runs& runs, const Chances& chances, int length) {
    for (const auto& [run, count] : runs) {
      if (count > 1) entries.push_back({count, run, length, spaced, chances.at(run)});
    }
  };
  list(fives, of_fives, 5);
  list(sixes, of_sixes, 6);
}

}  // namespace

void LongGramCounts::add(History history, bool spaced) {
  // This limit bounds the memory. An n-gram that first appears after this many others is too rare
  // to get a slot.
  constexpr std::size_t kMaxRuns = 1 << 22;
  Runs& runs = counts_[spaced ? 1 : 0];
  const History run = newest(history, 6);
  if (runs.size() < kMaxRuns || runs.contains(run)) ++runs[run];
}

std::string LongGramCounts::table(const LanguageModel& model, std::size_t max_bytes) const {
  constexpr long kMaxCost = (1 << LongGrams::kCostBits) - 1;
  std::vector<RunEntry> entries;
  list_entries(counts_[0], false, model.unspaced(), entries);
  list_entries(counts_[1], true, model.spaced(), entries);
  // The most frequent n-grams are written last, so they win any collisions.
  std::ranges::sort(entries, {}, [](const RunEntry& entry) {
    return std::tuple(entry.count, entry.run, entry.length, entry.spaced);
  });
  const std::size_t slots = std::min(4 * entries.size(), max_bytes / 2);
  if (slots == 0) return {};
  std::string table(2 * slots, '\0');
  for (const RunEntry& entry : entries) {
    const auto place = LongGrams::place_of(entry.run, entry.length, entry.spaced, slots);
    const long cost = std::lround(-std::log2(entry.chance) * Quadgrams::kUnitsPerBit / 2);
    const unsigned slot = place.check << LongGrams::kCostBits | std::min(cost, kMaxCost);
    table[2 * place.slot] = static_cast<char>(slot);
    table[2 * place.slot + 1] = static_cast<char>(slot >> 8);
  }
  return table;
}

}  // namespace untwist
