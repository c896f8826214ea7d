// Derives a language model from sample text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/language/model.hpp"
#include "core/language/training/long_gram_counts.hpp"
#include "core/language/training/word_counts.hpp"

namespace untwist {

class Training {
 public:
  static constexpr std::size_t kUsualLongGramBytes = 4 << 20;

  /// Throws `Failure` if the alphabet is too small or too large for a model.
  explicit Training(const Alphabet& letters = Alphabet::latin());

  /// Continues from the previously added text, so the input may be split after any line without
  /// changing the result.
  void add(std::string_view text);

  /// Adds the words of `list` to the word model only. The list may be split after any line.
  void add_word_list(std::string_view list);

  /// Returns the tables for a `LanguageModel`: the spaced quadgrams, the unspaced quadgrams, and
  /// then the 5-grams and 6-grams.
  std::string tables(std::size_t long_gram_bytes = kUsualLongGramBytes) const;

  /// Returns the table for a `Lexicon`, with up to `pair_bytes` for the pairs of words.
  std::string word_table(std::size_t pair_bytes = kUsualLongGramBytes) const {
    return words_.table(pair_bytes);
  }

 private:
  /// The counts for the text either with or without its gaps.
  struct Stream {
    bool spaced;
    std::vector<std::uint64_t> counts{};  ///< Shorter n-grams start with unknown symbols.
    LongGrams::History history = 0;
    std::uint64_t length = 0;
  };

  void count(Stream& stream, std::size_t symbol);

  Alphabet letters_;
  Quadgrams layout_;
  Stream spaced_{true};
  Stream unspaced_{false};
  LongGramCounts long_grams_;
  WordCounts words_;
  std::optional<Lexicon::Hash> word_;  ///< The word that the text so far ends in, if any.
};

}  // namespace untwist
