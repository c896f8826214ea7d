// The evidence in a text for each length of a repeating key.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/text/alphabet.hpp"

namespace untwist {

inline constexpr std::size_t kLongestPeriod = 64;

/// What moves a key on, and whether it starts again with each line.
struct KeyMotion {
  bool every_character = false;  ///< Not only letters. A line end of any kind counts once.
  bool each_line = false;
};

/// A letter of a text, and what comes before it.
struct PlacedLetter {
  std::uint32_t index;
  std::uint32_t letters_before;
  std::uint32_t characters_before;
  std::uint32_t letters_before_line;
  std::uint32_t characters_before_line;
};

/// Most of any long passage that has come before is left out, as it is no new evidence.
std::vector<PlacedLetter> place_letters(std::string_view text, const Alphabet& alphabet);

struct Period {
  std::size_t length;
  double coincidence;  ///< Among letters that such a key would treat alike.
  double evidence;     ///< In bits, against letters at random.
};

struct Periods {
  KeyMotion motion;               ///< The one that shows a period best.
  std::vector<Period> by_length;  ///< From 1, as far as there are a few letters for each place.

  /// A multiple of the true period fits as well, but has more keys to pay for, and so comes later.
  std::vector<Period> likeliest(std::size_t most) const;
};

/// `shares` are those of the language's letters.
Periods find_periods(std::span<const PlacedLetter> letters, std::span<const double> shares,
                     std::size_t longest = kLongestPeriod);

}  // namespace untwist
