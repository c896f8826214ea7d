// Derives a language model from sample text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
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

  /// Adds the words of `list` to the word model, and takes those that start with a capital as
  /// examples of names. The list may be split after any line.
  void add_word_list(std::string_view list);

  /// Returns the tables for a `LanguageModel`: the spaced quadgrams, the unspaced quadgrams, and
  /// then the 5-grams and 6-grams.
  std::string tables(std::size_t long_gram_bytes = kUsualLongGramBytes) const;

  /// Returns the contents of a model file. The 5-grams and 6-grams, the pairs of words and the
  /// classes of words each take up to `long_gram_bytes` of it.
  std::string file(std::size_t long_gram_bytes = kUsualLongGramBytes) const;

 private:
  /// The counts for the text either with or without its gaps.
  struct Stream {
    bool spaced;
    std::vector<std::uint64_t> counts{};  ///< Shorter n-grams start with unknown symbols.
    LongGrams::History history = 0;
    std::uint64_t length = 0;
  };

  void count(Stream& stream, std::size_t symbol);
  void count_name(std::span<const std::uint8_t> letters);

  Alphabet letters_;
  Quadgrams layout_;
  Stream spaced_{true};
  Stream unspaced_{false};
  LongGramCounts long_grams_;
  WordCounts words_;
  std::unordered_set<Lexicon::Hash> names_;  ///< A name counts once, however often it is listed.
  std::vector<std::uint64_t> name_counts_;   ///< Their quadgrams, or nothing if there is no name.
  std::optional<Lexicon::Hash> word_;        ///< The word that the text so far ends in, if any.
};

}  // namespace untwist
