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

/// A window of a text, in which the pairs of a filter are counted. It consists of segments of eight
/// bytes, and a pair that spans two segments is not counted.
struct PairWindow {
  static constexpr std::size_t kSize = 128;
  static constexpr std::size_t kSegment = 8;
  /// A window is unusual if it has this many pairs, and `kSampledPairs` of them are in its sample.
  static constexpr int kPairs = 3;
  static constexpr int kSampledPairs = 2;

  /// Whether the byte at `offset` is in the sample, which is every other segment.
  static constexpr bool samples(std::size_t offset) {
    return offset / 64 % 2 == offset / kSegment % 2;
  }
};

}  // namespace untwist
