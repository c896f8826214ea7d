// What stands at one place of a text, as an alphabet sees it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace untwist {

struct Character {
  int index;         ///< -1 if it is no symbol,
  std::size_t size;  ///< and then this is 1: the rest of the text goes by bytes.
  bool capital;      ///< Only where case is folded.

  bool is_symbol() const { return index >= 0; }
};

/// Symbols by their indices, in an alphabet of any size.
using Indices = std::vector<std::uint32_t>;

/// Whether a character and its combining accents count as their composed form, if that is a symbol.
enum class Accents : std::uint8_t { compose, apart };

}  // namespace untwist
