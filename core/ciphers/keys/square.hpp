// Keys that arrange the letters in a 5x5 square, with J treated as I.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/ciphers/keys/keyword.hpp"

namespace untwist {

inline constexpr int kSide = 5;
inline constexpr int kCells = kSide * kSide;

/// The 25 letters other than J.
const Alphabet& square_letters();

/// These convert a letter's index from the 26-letter alphabet to the 25-letter one, and back.
constexpr std::uint8_t square_letter(int letter) { return letter - (letter >= 'j' - 'a' ? 1 : 0); }
constexpr std::uint8_t latin_letter(int letter) { return letter + (letter >= 'j' - 'a' ? 1 : 0); }

/// Returns the letter in each cell, in row-major order. Throws `Failure` unless `keyword` consists
/// of letters and spaces.
Arrangement parse_square(std::string_view keyword);

/// Replaces each J in `text` with I, preserving case.
void merge_j(std::string& text);

}  // namespace untwist
