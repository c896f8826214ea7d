// Builds the word model from sample text and word lists.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "core/language/lexicon.hpp"

namespace untwist {

class WordCounts {
 public:
  /// Counts the next word of running text, and the `Lexicon::punctuation` after it.
  void add_occurrence(Lexicon::Hash word, Lexicon::Hash punctuation);
  /// Counts an entry of a word list, which shows only that the word exists.
  void add_entry(Lexicon::Hash word) { add(word, 0.125); }

  struct Tables {
    std::string lexicon;
    std::string classes;
  };
  /// The pairs take up to `pair_bytes` of the lexicon, and the classes have no larger a table.
  Tables tables(std::size_t pair_bytes) const;

 private:
  using Pair = std::pair<Lexicon::Hash, Lexicon::Hash>;
  struct PairHash {
    std::size_t operator()(const Pair& pair) const {
      return Lexicon::pair(pair.first, pair.second);
    }
  };

  void add(Lexicon::Hash word, double weight);
  void add_pair(Lexicon::Hash first, Lexicon::Hash second);
  double probability(Lexicon::Hash word) const;
  /// Returns about `most` pairs, each with its discounted share of what follows its first word.
  std::map<Lexicon::Hash, std::map<Lexicon::Hash, double>> best_pairs(std::size_t most) const;

  std::unordered_map<Lexicon::Hash, double> words_;
  std::unordered_map<Pair, double, PairHash> pairs_;
  std::vector<Lexicon::Hash> text_;  ///< The words and their punctuation, in order.
  Lexicon::Hash previous_ = 0;
  Lexicon::Hash punctuation_ = 0;  ///< What followed `previous_`.
  double total_ = 0;
};

}  // namespace untwist
