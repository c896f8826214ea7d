// A set of pairs of characters, in the form that a vector shuffle can look up.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace untwist {

/// Bytes are reduced to 32 classes, and the set holds pairs of those. Each Latin letter has its own
/// class, which it shares with its capital, and so has the last byte of each Cyrillic letter. White
/// space, digits and most punctuation are in class 0.
struct PairSet {
  static constexpr int class_of(char c) {
    const auto byte = static_cast<std::uint8_t>(c);
    return byte < '@' ? 0 : byte % 32;
  }

  constexpr bool contains(char first, char second) const {
    return (rows[class_of(second) / 8][class_of(first)] >> class_of(second) % 8 & 1) != 0;
  }
  constexpr void insert(char first, char second) {
    rows[class_of(second) / 8][class_of(first)] |= 1 << class_of(second) % 8;
  }

  /// How many bytes the second character of a pair comes after the first.
  std::size_t distance = 1;
  std::array<std::array<std::uint8_t, 32>, 4> rows{};
};

/// A window of 128 bytes that ends at a multiple of 64, and how many of its sampled pairs are
/// outside a set.
struct PairWindow {
  static constexpr std::size_t kSize = 128;

  /// Whether the pair that starts at `offset` is sampled. Half of all pairs are, so that one vector
  /// holds the samples of two.
  static constexpr bool samples(std::size_t offset) { return (offset / 64 + offset) % 2 == 0; }

  int count = 0;
  std::size_t end = 0;
};

}  // namespace untwist
