// The result of looking up one position of a text in an alphabet.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace untwist {

struct Character {
  int index;         ///< The index in the alphabet, or -1 if the character is not a symbol.
  std::size_t size;  ///< The size in bytes. It is 1 for a non-symbol: those are read bytewise.
  bool capital;      ///< Whether it is upper-case. Set only if the alphabet folds case.

  bool is_symbol() const { return index >= 0; }
};

/// A sequence of symbol indices, for an alphabet of any size.
using Indices = std::vector<std::uint32_t>;

/// Whether a character and its combining accents count as their composed form, if that is a symbol.
enum class Accents : std::uint8_t { compose, apart };

}  // namespace untwist
