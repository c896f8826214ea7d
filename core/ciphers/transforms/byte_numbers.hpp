// The codes that write each byte as a number, with a space between the numbers.
#pragma once

#include <charconv>
#include <cstdint>
#include <utility>

#include "core/ciphers/transforms/byte_code.hpp"

namespace untwist {

/// Each number is padded with zeros to `Width` digits.
template <unsigned Base, std::size_t Width>
class NumberEncoding final : public CharacterStream<NumberEncoding<Base, Width>> {
 public:
  static constexpr std::size_t kGrowth = 9;

  std::string_view take(char c) {
    if (std::exchange(has_number_, true)) this->put(' ');
    std::array<char, 8> digits{};
    const std::string_view number(
        digits.begin(),
        std::to_chars(digits.begin(), digits.end(), static_cast<std::uint8_t>(c), Base).ptr);
    for (std::size_t size = number.size(); size < Width; ++size) this->put('0');
    this->put(number);
    return {};
  }

  static std::string_view end() { return {}; }

 private:
  bool has_number_ = false;
};

constexpr bool separates_numbers(char c) { return is_white_space(c) || c == ','; }

}  // namespace untwist
