// A sample as the search for a word key sees it.
#pragma once

#include <cstdint>
#include <vector>

#include "core/search/puzzle.hpp"
#include "core/transforms/periodic.hpp"

namespace untwist {

/// One symbol of the text, as the model sees it.
struct Token {
  /// Its number in the alphabet; or n plus the model's symbol, if the cipher lets it pass.
  std::uint8_t number;
  bool counts;           ///< If not, it is only context for the next ones.
  std::uint32_t offset;  ///< In the text.
};

struct Tokens {
  Tokens(const Puzzle& puzzle, const Alphabet& symbols);

  bool is_keyed(const Token& token) const { return token.number < alphabet->size(); }
  /// For each token that is keyed, how often the key has moved before it.
  std::vector<std::uint32_t> moves(Advance advance, Restart restart) const;

  std::string_view text;
  const Alphabet* alphabet;
  const Quadgrams* table;  ///< The one that suits the text's gaps.
  std::vector<Token> list;
};

}  // namespace untwist
