// The class n-grams of the word model. Words that occur in similar contexts share a class, so these
// n-grams can judge a sequence of words that training never saw.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

#include "core/language/lexicon.hpp"

namespace untwist {

/// A table of signed bytes, each a correction to the cost of a word, in the units of `Quadgrams`.
/// With n classes, it has n * n corrections for the class before the word, and then n * n * n
/// further ones for the two classes before it. The class of the word itself varies fastest.
class WordClasses {
 public:
  static constexpr std::size_t table_size(std::size_t classes) {
    return classes * classes * (classes + 1);
  }

  /// The entry of the `Lexicon` that holds the class of `word`. A word without one is in class 0.
  static Lexicon::Hash entry_of(Lexicon::Hash word) { return Lexicon::extended(word, 254); }

  explicit WordClasses(std::string_view table = {}) : table_(table) {
    while (table_size(count_ + 1) <= table.size()) ++count_;
  }

  std::size_t count() const { return count_; }

  std::size_t class_of(const Lexicon& words, Lexicon::Hash word) const {
    return std::clamp(words.value(entry_of(word)), 0, static_cast<int>(count_) - 1);
  }

  int correction(std::size_t before, std::size_t own) const {
    return static_cast<std::int8_t>(table_[before * count_ + own]);
  }
  int correction(std::size_t two_before, std::size_t before, std::size_t own) const {
    return correction((two_before + 1) * count_ + before, own);
  }

 private:
  std::string_view table_;
  std::size_t count_ = 0;
};

/// Computes each word's cost with the previous two words as context.
class WordSequenceScorer {
 public:
  WordSequenceScorer(const Lexicon& words, const WordClasses& classes)
      : words_(words), classes_(classes) {}

  /// Returns the cost of `word`, given its cost `alone`.
  int add(Lexicon::Hash word, int alone) {
    const Lexicon::Hash previous = std::exchange(previous_, word);
    if (classes_.count() == 0) return words_.cost_after(previous, word, alone);
    const std::size_t own = classes_.class_of(words_, word);
    const std::size_t before = std::exchange(before_, own);
    const std::size_t two_before = std::exchange(two_before_, before);
    length_ = previous == 0 ? 0 : length_ + 1;
    // A pair of words that the lexicon lists needs no help from the pair of their classes.
    if (length_ > 0) alone += classes_.correction(before, own);
    return words_.cost_after(previous, word, alone) +
           (length_ > 1 ? classes_.correction(two_before, before, own) : 0);
  }

  /// Forgets the context.
  void restart() { previous_ = 0; }

 private:
  const Lexicon& words_;
  const WordClasses& classes_;
  Lexicon::Hash previous_ = 0;
  std::size_t before_ = 0;
  std::size_t two_before_ = 0;
  int length_ = 0;  ///< The number of words in the context of the last one.
};

}  // namespace untwist
