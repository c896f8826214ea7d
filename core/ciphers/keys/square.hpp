// Keys that lay the letters out five by five, with J as I.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/ciphers/keys/keyword.hpp"

namespace untwist {

inline constexpr int kSide = 5;
inline constexpr int kCells = kSide * kSide;

/// The 25 letters.
const Alphabet& square_letters();

/// From a letter's number among the 26 to that among the 25, and back.
constexpr std::uint8_t square_letter(int letter) { return letter - (letter >= 'j' - 'a' ? 1 : 0); }
constexpr std::uint8_t latin_letter(int letter) { return letter + (letter >= 'j' - 'a' ? 1 : 0); }

/// The letter in each cell, row by row. Throws `Failure` unless `keyword` is letters and spaces.
Arrangement parse_square(std::string_view keyword);

/// `text` with I for J.
void merge_j(std::string& text);

}  // namespace untwist
