// A set of pairs of characters, in a form that vector shuffles can look up quickly.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace untwist {

/// The set is a union of eight groups. A group has every pair of one of its first characters and
/// one of its second characters.
struct PairFilter {
  static constexpr std::size_t kClasses = 32;
  static constexpr int kGroups = 8;

  /// Each Latin letter has its own class, which it shares with its capital, and so has the last
  /// byte of each Cyrillic letter. The digits are in class 1, and white space and most punctuation
  /// are in class 0.
  static constexpr std::size_t class_of(char c) {
    return kClassOfByte[static_cast<std::uint8_t>(c)];
  }

  constexpr bool contains(char first, char second) const {
    return (firsts[class_of(first)] & seconds[class_of(second)]) != 0;
  }

  /// How many bytes the second character of a pair comes after the first. It is less than 8.
  std::size_t distance = 1;
  // Each class has a bit for each group that it belongs to.
  std::array<std::uint8_t, kClasses> firsts{};
  std::array<std::uint8_t, kClasses> seconds{};

 private:
  static constexpr auto kClassOfByte = [] {
    std::array<std::uint8_t, 256> classes{};
    for (int byte = '0'; byte < 256; ++byte)
      classes[byte] = (std::max(byte - '@', 0) + (byte < 0x80 ? 1 : 0)) % kClasses;
    return classes;
  }();
};

/// A window of 128 bytes, and how many of its pairs are in a filter. The window consists of
/// segments of eight bytes, and a pair that spans two segments is not counted.
struct PairWindow {
  static constexpr std::size_t kSize = 128;
  static constexpr std::size_t kSegment = 8;

  /// Whether the byte at `offset` is in the half of the segments that is counted first.
  static constexpr bool samples(std::size_t offset) {
    return offset / 64 % 2 == offset / kSegment % 2;
  }

  /// A window whose sample has no more pairs than this is unlikely to exceed this one in all.
  constexpr int sample_limit() const { return count / 3; }

  int count = 0;
  std::size_t end = 0;
};

}  // namespace untwist
