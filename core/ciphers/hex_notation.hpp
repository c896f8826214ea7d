// Works out from the first line of a `hex` message how its digits are grouped.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/text/text.hpp"

namespace untwist::hex {

/// The characters other than white space that may separate bytes.
inline constexpr std::string_view kPunctuation = ",:-";

inline bool is_separator(char c) {
  return is_white_space(c) || kPunctuation.find(c) != std::string_view::npos;
}

enum class Notation : std::uint8_t {
  groups,         ///< Each group is whole bytes, and a single digit is a byte: `48 69 a`.
  digits,         ///< White space has no meaning, and may even split a byte: `48692 1`.
  single_digits,  ///< As `digits`, but every group has been a single digit: `4 8 6 9`.
  dump,           ///< The line starts with an offset, which is not data: `0000000 48 69`.
};

/// Whether `text` starts with more digits than any offset has. Its notation is then `digits`.
bool starts_with_long_group(std::string_view text);

/// `line` must not start with white space.
Notation notation_of(std::string_view line);

}  // namespace untwist::hex
