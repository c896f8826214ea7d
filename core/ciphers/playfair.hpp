// Declarations shared by `playfair` and its key search.
#pragma once

#include <array>
#include <cstdint>

#include "core/ciphers/keys/square.hpp"
#include "core/crack/search.hpp"

namespace untwist::playfair {

using Pair = std::array<std::uint8_t, 2>;

/// Returns the cells that replace a pair of cells. Two cells in the same row or column each advance
/// along it by `step`, which is 1 to encode and `side` - 1 to decode. Any other two swap columns.
constexpr Pair moved(int first, int second, int step, int side = kSide) {
  const auto cell = [side](int row, int column) -> std::uint8_t {
    return row % side * side + column % side;
  };
  const int row = first / side;
  const int column = first % side;
  const int other_row = second / side;
  const int other_column = second % side;
  if (row == other_row) return {cell(row, column + step), cell(row, other_column + step)};
  if (column == other_column) return {cell(row + step, column), cell(other_row + step, column)};
  return {cell(row, other_column), cell(other_row, column)};
}

/// The first pass tries the dictionary, and the others anneal.
void search(const Task& task);

}  // namespace untwist::playfair
