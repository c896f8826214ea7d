// The digits of a code that writes bytes in groups of four or six bits, in the form that the
// kernels use.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <stdexcept>
#include <string_view>

#include "core/kernels/ascii_set.hpp"

namespace untwist {

struct DigitTable {
  /// Each alphabet has the 16 or the 64 digits in order. All are read, apart from the character
  /// `except`, and the first is written.
  consteval DigitTable(std::initializer_list<std::string_view> alphabets, char except = '\0')
      : bits(std::countr_zero(alphabets.begin()->size())) {
    std::ranges::copy(*alphabets.begin(), digits.begin());
    for (const std::string_view alphabet : alphabets) {
      for (std::size_t value = 0; value < alphabet.size(); ++value) {
        if (alphabet[value] != except) add(alphabet[value], value);
      }
    }
  }

  constexpr std::uint8_t value_of(char digit) const {
    return exceptions.contains(digit) ? exception_values[digit % 16] : digit + offsets[digit / 16];
  }

  // A group is the fewest digits that make a whole number of bytes.
  constexpr std::size_t group_digits() const { return bits == 6 ? 4 : 2; }

  /// Returns the number of characters in `message` before any padding that completes its last
  /// group.
  std::size_t size_without_padding(std::string_view message) const {
    if (bits != 6 || message.empty() || message.size() % 4 != 0) return message.size();
    // Whether a message has padding is unpredictable, so this has no branch for it.
    const std::size_t one = message.back() == '=' ? 1 : 0;
    return message.size() - one - (one & (message.end()[-2] == '=' ? 1 : 0));
  }

  unsigned bits;
  std::array<char, 64> digits{};
  AsciiSet set;
  /// The value of a digit is its code plus the offset for its high four bits.
  std::array<std::uint8_t, 16> offsets{};
  /// Only a table of 64 digits may have exceptions to that. Their low four bits select their
  /// values.
  AsciiSet exceptions;
  std::array<std::uint8_t, 16> exception_values{};

 private:
  consteval void add(char digit, std::uint8_t value) {
    const auto row_bit = static_cast<std::uint8_t>(1 << digit / 16);
    const auto offset = static_cast<std::uint8_t>(value - digit);
    if (std::ranges::none_of(set.columns, [&](std::uint8_t column) { return column & row_bit; }))
      offsets[digit / 16] = offset;
    set.add(digit);
    if (offsets[digit / 16] == offset) return;
    if (bits != 6 || (exceptions.columns[digit % 16] != 0 && exception_values[digit % 16] != value))
      throw std::logic_error("the kernels cannot look these digits up");
    exceptions.add(digit);
    exception_values[digit % 16] = value;
  }
};

}  // namespace untwist
