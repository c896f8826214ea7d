// A substitution among two-byte UTF-8 characters, such as the Cyrillic or the Greek letters.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/text/text.hpp"

namespace untwist {

/// The substitution for the 64 characters that share a lead byte. Both tables are indexed by the
/// low six bits of the second byte. Each entry is the original byte XOR its replacement.
struct Page {
  char lead;
  std::array<std::uint8_t, 64> first_xor_masks{};
  std::array<std::uint8_t, 64> second_xor_masks{};

  /// Returns the XOR mask for one byte of `text`, or 0 if the byte is not in a character of this
  /// page.
  std::uint8_t xor_mask_at(std::string_view text, std::size_t at) const {
    if (text[at] == lead && at + 1 < text.size() && is_continuation(text[at + 1]))
      return first_xor_masks[text[at + 1] & 0x3F];
    if (at > 0 && text[at - 1] == lead && is_continuation(text[at]))
      return second_xor_masks[text[at] & 0x3F];
    return 0;
  }
};

}  // namespace untwist
