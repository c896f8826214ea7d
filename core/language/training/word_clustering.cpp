// This is the exchange algorithm (Kneser and Ney, 1993). Each word in turn moves to the class that
// makes the text likeliest under a model of pairs of classes.
#include "core/language/training/word_clustering.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <range/v3/view/cartesian_product.hpp>
#include <range/v3/view/iota.hpp>
#include <unordered_map>

#include "core/language/model.hpp"
#include "core/language/word_classes.hpp"

namespace untwist {
namespace {

using Hash = Lexicon::Hash;

constexpr std::size_t kMaxClasses = 128;
constexpr std::size_t kLeastOccurrences = 3;  ///< A rarer word stays in class 0.
constexpr int kPasses = 5;

struct Word {
  Hash hash;
  std::vector<std::uint32_t> positions;
};

/// Returns the words that get a class, the most common first. The ends of the text are left out, so
/// that each position has two neighbours.
std::vector<Word> common_words(std::span<const Hash> text) {
  std::unordered_map<Hash, std::vector<std::uint32_t>> positions;
  for (std::uint32_t at = 1; at + 1 < text.size(); ++at) positions[text[at]].push_back(at);
  std::vector<Word> words;
  for (auto& [hash, own] : positions) {
    if (own.size() >= kLeastOccurrences) words.push_back({hash, std::move(own)});
  }
  std::ranges::sort(words, std::greater(),
                    [](const Word& word) { return std::pair(word.positions.size(), word.hash); });
  return words;
}

/// The class at each position of a text, and how often each class and each pair of classes occurs.
class ClassSequence {
 public:
  /// The whole text starts in class 0.
  ClassSequence(std::size_t length, std::size_t classes)
      : classes_(classes), sequence_(length), singles_(classes), pairs_(classes * classes) {
    singles_[0] = static_cast<double>(length);
    pairs_[0] = singles_[0] - 1;
  }

  std::size_t at(std::size_t position) const { return sequence_[position]; }
  double count(std::size_t own) const { return singles_[own]; }
  double count(std::size_t first, std::size_t second) const {
    return pairs_[first * classes_ + second];
  }

  void move(const Word& word, std::size_t target) {
    for (const std::uint32_t position : word.positions) {
      add(position, -1);
      sequence_[position] = static_cast<std::uint8_t>(target);
      add(position, 1);
    }
  }

  /// Returns the class, other than 0, that suits `word` best. The word must be in class 0.
  std::size_t best_class(const Word& word) const {
    std::vector<double> before(classes_);
    std::vector<double> after(classes_);
    for (const std::uint32_t position : word.positions) {
      ++before[at(position - 1)];
      ++after[at(position + 1)];
    }
    // The log-likelihood is the sum of n log n over the pairs, less twice that over the classes.
    const auto growth = [](double count, double added) {
      return added == 0 ? 0
                        : (count + added) * std::log(count + added) -
                              count * std::log(std::max(count, 1.0));
    };
    std::pair<double, std::size_t> best(-HUGE_VAL, 0);
    for (std::size_t own = 1; own < classes_; ++own) {
      double gain = -2 * growth(count(own), static_cast<double>(word.positions.size()));
      for (std::size_t other = 0; other < classes_; ++other)
        gain += growth(count(other, own), before[other]) + growth(count(own, other), after[other]);
      best = std::max(best, {gain, own});
    }
    return best.second;
  }

 private:
  void add(std::size_t position, double weight) {
    singles_[at(position)] += weight;
    pairs_[at(position - 1) * classes_ + at(position)] += weight;
    pairs_[at(position) * classes_ + at(position + 1)] += weight;
  }

  std::size_t classes_;
  std::vector<std::uint8_t> sequence_;
  std::vector<double> singles_;
  std::vector<double> pairs_;
};

/// Returns the correction for an n-gram that was `seen` so often, when a shorter context `expected`
/// another count. Both counts are padded, so that little evidence gives a small correction.
char correction_for(double seen, double expected) {
  constexpr double kPadding = 2;
  const double bits = std::log2((expected + kPadding) / (seen + kPadding));
  return static_cast<char>(std::clamp(std::lround(bits * Quadgrams::kUnitsPerBit), -127L, 127L));
}

/// These corrections apply to pairs of words that the lexicon lacks. As in Kneser-Ney smoothing,
/// each distinct pair therefore counts once.
std::string pair_corrections(std::span<const Hash> text, const ClassSequence& sequence,
                             std::size_t classes) {
  std::unordered_map<Hash, std::size_t> distinct;
  for (std::size_t at = 2; at + 1 < text.size(); ++at)
    distinct[Lexicon::pair(text[at - 1], text[at])] = at;
  std::vector<double> pairs(classes * classes);
  std::vector<double> firsts(classes);
  std::vector<double> seconds(classes);
  for (const auto& [pair, at] : distinct) {
    ++pairs[sequence.at(at - 1) * classes + sequence.at(at)];
    ++firsts[sequence.at(at - 1)];
    ++seconds[sequence.at(at)];
  }
  std::string table;
  const auto total = static_cast<double>(distinct.size());
  for (std::size_t i = 0; i < pairs.size(); ++i)
    table += correction_for(pairs[i], firsts[i / classes] * seconds[i % classes] / total);
  return table;
}

std::string triple_corrections(std::size_t length, const ClassSequence& sequence,
                               std::size_t classes) {
  std::vector<double> triples(classes * classes * classes);
  for (std::size_t at = 2; at < length; ++at)
    ++triples[(sequence.at(at - 2) * classes + sequence.at(at - 1)) * classes + sequence.at(at)];
  std::string table;
  const auto all = ranges::views::iota(std::size_t{0}, classes);
  for (const auto [a, b, c] : ranges::views::cartesian_product(all, all, all)) {
    const double expected =
        sequence.count(a, b) * sequence.count(b, c) / std::max(sequence.count(b), 1.0);
    table += correction_for(triples[table.size()], expected);
  }
  return table;
}

}  // namespace

Clustering cluster_words(std::span<const Hash> text, std::size_t table_bytes) {
  const std::vector<Word> words = common_words(text);
  std::size_t classes = std::min(kMaxClasses, words.size() + 1);
  while (WordClasses::table_size(classes) > table_bytes) --classes;
  if (classes < 2) return {};

  ClassSequence sequence(text.size(), classes);
  for (std::size_t i = 0; i < words.size(); ++i) sequence.move(words[i], 1 + i % (classes - 1));
  for (int pass = 0; pass < kPasses; ++pass) {
    for (const Word& word : words) {
      sequence.move(word, 0);
      sequence.move(word, sequence.best_class(word));
    }
  }
  Clustering clustering{.table = pair_corrections(text, sequence, classes) +
                                 triple_corrections(text.size(), sequence, classes)};
  for (const Word& word : words)
    clustering.classes.emplace_back(word.hash, sequence.at(word.positions[0]));
  return clustering;
}

}  // namespace untwist
