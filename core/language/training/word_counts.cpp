#include "core/language/training/word_counts.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <vector>

#include "core/language/model.hpp"
#include "core/language/training/word_clustering.hpp"

namespace untwist {
namespace {

using Hash = Lexicon::Hash;

/// These limits bound the memory. Whatever first appears after this many others is very rare.
constexpr std::size_t kMaxWords = 1 << 20;
constexpr std::size_t kMaxPairs = 4 << 20;
constexpr std::size_t kMaxClusteredWords = 16 << 20;

/// Absolute discounting: whatever was seen only a few times is rarer than its count suggests.
double discounted(double count) {
  return count < 1 ? count : count - std::min(0.45 + 0.3 * count, 1.35);
}

std::uint8_t half_cost(double probability) {
  return std::min(std::lround(-std::log2(probability) * Quadgrams::kUnitsPerBit / 2), 255L);
}

/// `entries` are in order of importance, so the common ones are found with the fewest probes.
std::string table_of(const std::vector<std::pair<Hash, std::uint8_t>>& entries) {
  const std::size_t slots = entries.size() * 4 / 3 + Lexicon::kMaxProbes;
  std::string table(slots * Lexicon::kSlotSize, '\0');
  for (const auto& [hash, value] : entries) {
    for (std::size_t probe = 0; probe < Lexicon::kMaxProbes; ++probe) {
      auto* slot = reinterpret_cast<unsigned char*>(table.data()) +
                   Lexicon::kSlotSize * (Lexicon::first_slot(hash, slots) + probe);
      if (boost::endian::load_little_u32(slot) != 0) continue;
      boost::endian::store_little_u32(slot, Lexicon::fingerprint(hash) << 8 | value);
      break;
    }
  }
  return table;
}

}  // namespace

void WordCounts::add(Hash word, double weight) {
  if (words_.size() < kMaxWords || words_.contains(word)) words_[word] += weight;
  total_ += weight;
}

// As in Kneser-Ney smoothing, a word counts once for each different word that it follows.
void WordCounts::add_pair(Hash first, Hash second) {
  const Pair pair(first, second);
  if (pairs_.size() >= kMaxPairs && !pairs_.contains(pair)) return;
  if (++pairs_[pair] == 1) add(second, 1);
}

// Text without spaces has lost its punctuation, so two words are a pair across it too.
void WordCounts::add_occurrence(Hash word, Hash punctuation) {
  add_pair(std::exchange(previous_, word), word);
  if (punctuation_ != 0) add_pair(punctuation_, word);
  if (punctuation != 0) add_pair(word, punctuation);
  punctuation_ = punctuation;
  if (text_.size() >= kMaxClusteredWords) return;
  text_.push_back(word);
  if (punctuation != 0) text_.push_back(punctuation);
}

double WordCounts::probability(Hash word) const {
  const auto found = words_.find(word);
  return discounted(found == words_.end() ? 1 : found->second) / total_;
}

// The pairs that are kept are those that save the most bits on the training text.
std::map<Hash, std::map<Hash, double>> WordCounts::best_pairs(std::size_t most) const {
  std::unordered_map<Hash, double> totals;
  for (const auto& [pair, count] : pairs_) totals[pair.first] += count;
  std::vector<std::tuple<double, Pair, double>> ranked;
  ranked.reserve(pairs_.size());
  for (const auto& [pair, count] : pairs_) {
    const double share = discounted(count) / totals[pair.first];
    ranked.emplace_back(-discounted(count) * std::log2(1 + share / probability(pair.second)), pair,
                        share);
  }
  std::ranges::sort(ranked);
  std::map<Hash, std::map<Hash, double>> shares;
  for (std::size_t kept = 0; const auto& [saving, pair, share] : ranked) {
    if (++kept + shares.size() >= most) break;
    shares[pair.first][pair.second] = share;
  }
  return shares;
}

WordCounts::Tables WordCounts::tables(std::size_t pair_bytes) const {
  std::vector<std::pair<Hash, std::uint8_t>> entries;
  entries.reserve(words_.size());
  for (const auto& [word, count] : words_) entries.emplace_back(word, half_cost(probability(word)));
  std::ranges::sort(entries, {},
                    [](const auto& each) { return std::pair(each.second, each.first); });

  Clustering clustering = cluster_words(text_, pair_bytes);
  for (const auto& [word, its_class] : clustering.classes)
    entries.emplace_back(WordClasses::entry_of(word), its_class);

  // Each pair is interpolated with its second word alone.
  for (const auto& [first, shares] : best_pairs(pair_bytes / Lexicon::kSlotSize * 3 / 4)) {
    double rest = 1;
    for (const auto& [second, share] : shares) rest -= share;
    entries.emplace_back(Lexicon::pair(first, 0), half_cost(rest));
    for (const auto& [second, share] : shares)
      entries.emplace_back(Lexicon::pair(first, second),
                           half_cost(share + rest * probability(second)));
  }
  return {table_of(entries), std::move(clustering.table)};
}

}  // namespace untwist
