// The judge of a text: how many bits it takes to write it down, knowing its language and not.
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
/// A run of fewer letters than this often reads as a word by chance.
inline constexpr int kShortestSureWord = 4;

/// How much of the model a reading uses. Figures can be compared only at one depth.
enum class Depth : std::uint8_t { quadgrams, long_grams };

struct Score {
  /// A run of letters, or a piece of a very long one.
  struct Word {
    std::uint32_t begin;
    std::uint32_t end;
    float saved;    ///< The bits by which it is more like the language than like noise.
    bool repeated;  ///< Then `saved` is that of its first time.
    std::uint16_t letters;

    std::string_view in(std::string_view text) const { return text.substr(begin, end - begin); }
  };

  double bits = 0;          ///< For the whole text, with its case and punctuation.
  double noise_bits = 0;    ///< The same if its letters mean nothing.
  std::size_t letters = 0;  ///< Those that are new, and in no identifier.
  bool spaced = true;       ///< Whether its gaps separate words.
  std::vector<Word> words{};
  bool is_plain_prose = false;  ///< Then no word is poor, and `words` is left empty.

  double saved() const { return noise_bits - bits; }
  /// Whether it reads as well as prose does. A related language can convince, but not so well.
  bool is_fluent() const {
    constexpr double kFluentBitsEach = 1.2;
    return saved() > kFluentBitsEach * static_cast<double>(letters);
  }
};

/// Reads `text` as words or as bare letters, whichever suits it better. `known` is a piece of it
/// whose letters were foretold, and so cost nothing unless they mean nothing.
Score score_text(const LanguageModel& model, std::string_view text, const Repeats& repeats,
                 std::string_view known = {}, Depth depth = Depth::quadgrams);

inline Score score_text(const LanguageModel& model, std::string_view text,
                        Depth depth = Depth::quadgrams) {
  return score_text(model, text, Repeats(text), {}, depth);
}

}  // namespace untwist
