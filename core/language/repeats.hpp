// Finds the symbols of a text that earlier text predicts, in any language. They are not evidence
// for a key: counting them again would reward a key that is overfitted to the repeated text.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/language/small_set.hpp"

namespace untwist {

/// Returns 1 for each symbol that ends the first occurrence of a sequence of `length` symbols, and
/// 0 for the others. `length` is from 1 to 8.
template <typename Symbols>
std::vector<std::uint8_t> first_occurrences(const Symbols& symbols, int length) {
  std::vector<std::uint8_t> is_first(symbols.size());
  SmallSet seen(symbols.size());
  std::uint64_t recent = UINT64_MAX;
  for (std::size_t i = 0; const auto symbol : symbols) {
    recent = recent << 8 | static_cast<std::uint8_t>(symbol);
    is_first[i++] = seen.insert(recent << (64 - 8 * length)) ? 1 : 0;
  }
  return is_first;
}

}  // namespace untwist
