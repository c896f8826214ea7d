// Measures how much a sequence of letters repeats itself. A substitution or a repeating key keeps
// the repeats of a language, and a transposition destroys them, so they show when it is undone.

#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace untwist {

/// Counts the pairs of equal letters, bigrams and trigrams whose distance is a multiple of a
/// period.
class Coincidences {
 public:
  /// `symbols` are the letters in any order. At most `kLongest` of them are ever counted.
  Coincidences(std::span<const std::uint8_t> symbols, std::size_t period);

  static constexpr std::size_t kLongest = 1500;

  /// Returns by how many standard deviations the counts of `symbols` exceed those of a random
  /// order.
  double excess(std::span<const std::uint8_t> symbols);

 private:
  std::size_t period_;
  double chance_;  ///< The probability that two letters are equal.
  std::vector<std::uint8_t> counts_;
};

/// Returns by how many standard deviations the letters within the same class are more often equal
/// than any two are. `classes` has the class of each symbol.
double excess_within(std::span<const std::uint8_t> symbols, std::span<const std::uint32_t> classes);

}  // namespace untwist
