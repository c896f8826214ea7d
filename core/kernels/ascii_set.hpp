// A set of ASCII characters, in the form that a vector shuffle can look up.
#pragma once

#include <array>
#include <cstdint>

namespace untwist {

struct AsciiSet {
  constexpr AsciiSet() = default;
  template <typename Predicate>
  constexpr explicit AsciiSet(Predicate is_member) {
    for (int c = 0; c < 0x80; ++c) {
      if (is_member(static_cast<char>(c))) add(static_cast<char>(c));
    }
  }

  constexpr void add(char c) { columns[c % 16] |= 1 << c / 16; }
  constexpr bool contains(char c) const {
    const auto byte = static_cast<std::uint8_t>(c);
    return (columns[byte % 16] >> byte / 16 & 1) != 0;
  }

  /// A bitmap. A byte's low nibble selects the entry, and its high nibble selects the bit.
  std::array<std::uint8_t, 16> columns{};
};

}  // namespace untwist
