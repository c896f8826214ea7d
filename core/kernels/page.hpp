// A substitution among characters of two bytes, such as the Cyrillic or the Greek letters.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/text/text.hpp"

namespace untwist {

/// What becomes of the 64 characters that share a first byte. The tables go by the low bits of the
/// second byte, and have each byte XOR its replacement.
struct Page {
  char lead;
  std::array<std::uint8_t, 64> first_flips{};
  std::array<std::uint8_t, 64> second_flips{};

  /// For one byte of `text`. It is 0 unless that is part of such a character.
  std::uint8_t flip_at(std::string_view text, std::size_t at) const {
    if (text[at] == lead && at + 1 < text.size() && is_continuation(text[at + 1]))
      return first_flips[text[at + 1] & 0x3F];
    if (at > 0 && text[at - 1] == lead && is_continuation(text[at]))
      return second_flips[text[at] & 0x3F];
    return 0;
  }
};

}  // namespace untwist
