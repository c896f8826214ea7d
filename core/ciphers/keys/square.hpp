// Keys that arrange the letters in a 5x5 square, or the letters and digits in a 6x6 square.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/ciphers/keys/keyword.hpp"

namespace untwist {

class Square {
 public:
  /// A key of 25 distinct letters, or of all 36 letters and digits, is the square itself. Any other
  /// key is a keyword that starts the square without J. Throws `Failure` if it is not all letters.
  explicit Square(std::string_view key);

  int side() const { return side_; }
  /// Returns the upper-case symbol in `cell`. Cells are numbered row by row.
  char symbol(int cell) const { return symbols_[cell]; }
  /// Returns the cell of a symbol in either case, or -1. An omitted J is I, and an omitted K is C.
  int cell_of(char c) const { return cells_[static_cast<std::uint8_t>(c)]; }
  /// Returns the lower-case letter that has no cell, or NUL if there is none.
  char lacking_letter() const { return lacking_letter_; }

 private:
  std::string symbols_;
  int side_;
  std::array<std::int8_t, 256> cells_{};
  char lacking_letter_ = '\0';
};

// The rest describes the 5x5 square, which the key searches assume.

inline constexpr int kSide = 5;
inline constexpr int kCells = kSide * kSide;

/// The 25 letters other than J.
const Alphabet& square_letters();

/// These convert a letter's index from the 26-letter alphabet to the 25-letter one, and back.
constexpr std::uint8_t square_letter(int letter, int omitted = 'j' - 'a') {
  return letter - (letter >= omitted ? 1 : 0);
}
constexpr std::uint8_t latin_letter(int letter, int omitted) {
  return letter + (letter >= omitted ? 1 : 0);
}

/// Replaces each letter of `text` with the one that `square` has for it, preserving case. A letter
/// that it lacks is removed.
void fit_to_square(std::string& text, const Square& square);

}  // namespace untwist
