// A sample as the search for a key over an alphabet sees it.
#pragma once

#include <cstdint>
#include <vector>

#include "core/ciphers/transforms/periodic.hpp"
#include "core/crack/puzzle.hpp"

namespace untwist {

/// One symbol of the text, as the model sees it.
struct Token {
  /// Its number in the alphabet; or n plus the model's symbol, if the cipher lets it pass.
  std::uint8_t number;
  bool counts;           ///< If not, it is only context for the next ones.
  std::uint32_t offset;  ///< In the text.
};

/// Whether the gaps in `text` look like those between words, and not like groups or line breaks.
/// `letters` are the model's.
bool has_words(std::string_view text, const Alphabet& alphabet, const Alphabet& letters);

struct Tokens {
  /// Its gaps are left out unless they are allowed, and look like those between words.
  Tokens(const Puzzle& puzzle, const Alphabet& symbols, bool may_have_gaps = true);

  bool is_keyed(const Token& token) const { return token.number < alphabet->size(); }
  /// Whether some symbols are far commoner than others, as in a language. A short text leaves
  /// doubt, of which the answer yes has the `benefit`: 1, or -1 to give it to no.
  bool is_uneven(double benefit) const;
  /// For each token that is keyed, how often the key has moved before it.
  std::vector<std::uint32_t> moves(Advance advance, Restart restart) const;

  std::string_view text;
  const Alphabet* alphabet;
  const Quadgrams* table;  ///< The one that suits the text's gaps.
  std::vector<Token> list;
};

}  // namespace untwist
