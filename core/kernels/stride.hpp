// The permutation that moves byte i to position k i modulo n, as a few matrix transpositions.
//
// Write an output position as r + k s. Its byte comes from position k' r + s, where k' is the
// inverse of k. Bytes that differ only in s are therefore adjacent in the input, and bytes that
// differ only in r are adjacent in the output, so any rectangle of (r, s) can be read by rows and
// written by columns. Each step of Euclid's algorithm on n and k gives two rectangles that together
// cover every position exactly once. If k is near 0, or near a simple fraction of n, the rectangles
// are too narrow for a tile, and their bytes move one at a time.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace untwist {

struct Stride {
  /// The side of a square tile. A kernel transposes one tile at a time, or several adjacent tiles.
  static constexpr std::size_t kTile = 16;

  struct Rectangle {
    std::uint32_t from;  ///< The input position of the byte in the first corner.
    std::uint32_t to;    ///< The output position of that byte.
    std::uint32_t rows;
    std::uint32_t columns;

    std::size_t tiles() const {
      return (rows + kTile - 1) / kTile * ((columns + kTile - 1) / kTile);
    }
  };

  /// Returns nullopt if `step` and `length` share a factor. `length` must be from 2 to 2^31.
  static std::optional<Stride> of(std::uint64_t step, std::uint32_t length);

  /// Returns the permutation that moves the bytes back.
  Stride inverse() const;

  std::size_t tiles() const { return rectangles[0].tiles() + rectangles[1].tiles(); }

  std::uint32_t length;
  std::uint32_t step;       ///< k
  std::uint32_t back_step;  ///< k'
  /// The pair of rectangles that needs the fewest tiles.
  std::array<Rectangle, 2> rectangles;
};

}  // namespace untwist
