// The scorer. It gives every byte of a text a cost: the number of bits needed to encode it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "core/language/model.hpp"

namespace untwist {

/// A fast score uses quadgrams. An exact score uses the longer n-grams too, and finds the words of
/// a text without spaces. Only scores of the same depth are comparable.
enum class Depth : std::uint8_t { fast, exact };

struct Score {
  /// A word, or a short piece of a text whose gaps do not separate words.
  struct Word {
    std::uint32_t begin;
    std::uint32_t end;
    float bits;        ///< What its letters add to `Score::bits`.
    float saved;       ///< The bits that the language saves on it, compared with random letters.
    bool is_repeated;  ///< If so, it is not evidence again.

    std::string_view in(std::string_view text) const { return text.substr(begin, end - begin); }
  };

  double bits = 0;          ///< The cost of the whole text.
  double noise_bits = 0;    ///< The cost of the whole text if its letters are random.
  std::size_t letters = 0;  ///< The number of letters outside repeats and identifiers.
  bool is_spaced = true;    ///< Whether the text's gaps separate words.
  std::vector<Word> words{};

  // These count each distinct item once.
  std::size_t known_words = 0;
  std::size_t unknown_words = 0;
  std::size_t symbols = 0;  ///< The numbers, identifiers and punctuation that prose seldom has.

  double saved() const { return noise_bits - bits; }
  /// It is near 1 for prose, and much lower for logs and code.
  double known_share() const {
    return static_cast<double>(known_words + 1) /
           static_cast<double>(known_words + unknown_words + symbols + 1);
  }
  bool has_mostly_known_words() const { return 4 * unknown_words <= known_words; }
  /// Whether the text scores as well as prose does. Text in a related language does not.
  bool is_fluent() const;
};

/// Scores `text` both as words and as letters without gaps, and returns the better score.
Score score_text(const LanguageModel& model, std::string_view text, Depth depth = Depth::fast);

/// Scores `text` as words only, at the fast depth.
Score score_words(const LanguageModel& model, std::string_view text);

/// Estimates the cost of `text` from quadgrams alone. It is a filter for unlikely keys, several
/// times as fast as `score_text`.
double estimated_bits(const LanguageModel& model, std::string_view text);

}  // namespace untwist
