// Scores a text by comparing the bits needed to encode it with and without a language model.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "core/language/model.hpp"
#include "core/language/repeats.hpp"

namespace untwist {

/// A word that saves fewer bits than this is more like noise than like the language.
inline constexpr double kPoorWordBits = -5;
/// A string of fewer letters than this often scores as a word by chance.
inline constexpr int kShortestSureWord = 4;

/// Which n-gram tables a score uses. Only scores of the same depth are comparable.
enum class Depth : std::uint8_t { quadgrams, long_grams };

struct Score {
  /// A sequence of consecutive letters, or a piece of a very long sequence.
  struct Word {
    std::uint32_t begin;
    std::uint32_t end;
    float saved;    ///< The bits that the language model saves, compared with noise.
    bool repeated;  ///< If true, `saved` is the value for the word's first occurrence.
    std::uint16_t letters;

    std::string_view in(std::string_view text) const { return text.substr(begin, end - begin); }
  };

  double bits = 0;          ///< The cost of the whole text, including case and punctuation.
  double noise_bits = 0;    ///< The cost of the whole text if its letters are noise.
  std::size_t letters = 0;  ///< The number of letters outside repeats and identifiers.
  bool spaced = true;       ///< Whether the text's gaps separate words.
  std::vector<Word> words{};
  bool is_plain_prose = false;  ///< If true, no word is poor, and `words` is left empty.

  double saved() const { return noise_bits - bits; }
  /// Whether the text scores as well as prose does. Text in a related language can score well
  /// enough to be accepted, but not this well.
  bool is_fluent() const {
    constexpr double kFluentBitsEach = 1.2;
    return saved() > kFluentBitsEach * static_cast<double>(letters);
  }
};

/// Scores `text` both as words and as letters without gaps, and returns the better score. `known`
/// is a substring of `text` whose letters were known in advance, as with a crib. Those letters cost
/// nothing under the language model, but still count towards the cost as noise.
Score score_text(const LanguageModel& model, std::string_view text, const Repeats& repeats,
                 std::string_view known = {}, Depth depth = Depth::quadgrams);

inline Score score_text(const LanguageModel& model, std::string_view text,
                        Depth depth = Depth::quadgrams) {
  return score_text(model, text, Repeats(text), {}, depth);
}

}  // namespace untwist
