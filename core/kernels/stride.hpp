// The permutation that moves byte i to place k i modulo n, as a few matrix transpositions.
//
// Write a place as r + k s. Its byte comes from k' r + s, where k' is the inverse of k. So bytes
// that differ only in s are neighbours before the move, and those that differ only in r after it:
// any rectangle of (r, s) is read by rows and written by columns. Each step of Euclid's algorithm
// on n and k gives two rectangles that together have every place once.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace untwist {

struct Stride {
  /// What a kernel transposes at once is a square of this side, or several beside each other.
  static constexpr std::size_t kTile = 16;

  struct Rectangle {
    std::uint32_t from;  ///< Where the byte in its first corner stands,
    std::uint32_t to;    ///< and where it goes.
    std::uint32_t rows;
    std::uint32_t columns;

    std::size_t tiles() const {
      return (rows + kTile - 1) / kTile * ((columns + kTile - 1) / kTile);
    }
  };

  /// Gives nothing if `step` and `length` share a factor. `length` is from 2 to 2^31.
  static std::optional<Stride> of(std::uint64_t step, std::uint32_t length);

  /// The one that moves the bytes back.
  Stride inverse() const;

  std::size_t tiles() const { return rectangles[0].tiles() + rectangles[1].tiles(); }

  std::uint32_t length;
  std::uint32_t step;       ///< k
  std::uint32_t back_step;  ///< k'
  /// The pair that takes the fewest tiles.
  std::array<Rectangle, 2> rectangles;
};

}  // namespace untwist
