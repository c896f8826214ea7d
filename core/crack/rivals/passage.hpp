// A part of a deciphered text, and the search for the part that a rival explains best.
#pragma once

#include <cmath>
#include <cstddef>
#include <string_view>
#include <vector>

#include "core/language/score.hpp"

namespace untwist {

inline constexpr double kPrintableCharacters = '~' - ' ' + 1;

struct DecipheredText {
  std::string_view plaintext;
  std::string_view ciphertext;  ///< It is used only if it has the same size as the plaintext.
  const LanguageModel& model;
  const Score& score;  ///< The score of the plaintext.
  double known_share;  ///< The `Score::known_share` of the input's sample.
  bool is_log;  ///< Whether that sample is a log. If so, its words count as repeats in `score`.
  /// The cost of a passage that starts at the start of the text, or ends at its end. They are 0
  /// unless the text is an excerpt.
  double start_bits = 0;
  double end_bits = 0;

  bool is_excerpt() const { return start_bits > 0; }
};

/// A range of the text, and the bits that a rival saves on it.
struct Passage {
  std::size_t begin = 0;
  std::size_t end = 0;
  double gain = -HUGE_VAL;
  double boundary_bits = 0;  ///< The cost of its two boundaries, which `gain` includes.

  std::string_view in(std::string_view text) const { return text.substr(begin, end - begin); }
};

/// Returns the sequence of `pieces` with the largest total gain (the maximum subarray).
Passage best_passage(const DecipheredText& text, const std::vector<Passage>& pieces);

/// Returns what `word` saves over random letters, with a lower limit. The limit keeps one name or
/// abbreviation from making a passage by itself.
double limited_saving(const Score::Word& word);

/// Returns `word` as a piece for `best_passage`. A repeated word is not new evidence for a rival,
/// but it still interrupts a passage.
Passage piece_for(const Score::Word& word, double gain);

/// Returns the number of the line in which `passage` starts.
std::size_t line_of(const Passage& passage, std::string_view text);

}  // namespace untwist
