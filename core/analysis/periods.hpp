// Estimates the period of a repeating key, by computing the evidence in a text for each length.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/text/alphabet.hpp"

namespace untwist {

inline constexpr std::size_t kLongestPeriod = 64;

/// Which characters advance a key, and whether the key restarts on each line.
struct KeyAdvance {
  /// Whether non-letters also advance the key. A line ending of any kind counts as one character.
  bool every_character = false;
  bool each_line = false;
};

/// A letter of a text, with the numbers of letters and characters before it and before its line.
struct PlacedLetter {
  std::uint32_t index;
  std::uint32_t letters_before;
  std::uint32_t characters_before;
  std::uint32_t letters_before_line;
  std::uint32_t characters_before_line;
};

/// Lists the letters of `text` with their positions. Most of any long repeated passage is left out,
/// because it adds no new evidence.
std::vector<PlacedLetter> place_letters(std::string_view text, const Alphabet& alphabet);

struct Period {
  std::size_t length;
  double coincidence;  ///< The index of coincidence among letters at the same key position.
  double evidence;     ///< The log-likelihood ratio against random letters, in bits.
};

struct Periods {
  KeyAdvance advance;  ///< The way of advancing that gives the strongest evidence for a period.
  /// The periods from 1 up to the longest that leaves a few letters for each key position.
  std::vector<Period> by_length;

  /// Returns up to `most` periods, likeliest first. A multiple of the true period fits equally
  /// well, but ranks lower because it is penalized for having more keys.
  std::vector<Period> likeliest(std::size_t most) const;
};

/// `shares` holds the language's letter frequencies.
Periods find_periods(std::span<const PlacedLetter> letters, std::span<const double> shares,
                     std::size_t longest = kLongestPeriod);

}  // namespace untwist
