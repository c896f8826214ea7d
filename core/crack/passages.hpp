// The rivals in which a key is right for most of a text, but not for one passage of it.
#pragma once

#include <string_view>

#include "core/crack/rival.hpp"

namespace untwist {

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

/// Whether nearly every line of `text` has a number, and a word of another line.
bool is_log(std::string_view text, const Score& score);

/// Adds the likeliest passage that is in a code, the likeliest that was plaintext already, and the
/// likeliest that has another shift or an unknown cipher.
void add_passage_rivals(const DecipheredText& text, Rivals& rivals);

}  // namespace untwist
