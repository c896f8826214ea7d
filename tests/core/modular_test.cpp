// Tests the modular arithmetic against the built-in operators.

#include "core/modular.hpp"

#include <gtest/gtest.h>

#include <numeric>
#include <random>
#include <vector>

#include "core/kernels/stride.hpp"

namespace untwist {
namespace {

TEST(Divisor, AgreesWithDivision) {
  std::mt19937_64 random(1);
  std::vector<std::uint64_t> numbers{UINT64_MAX, UINT64_MAX - 1};
  for (int bits = 0; bits < 64; ++bits) {
    const std::uint64_t power = std::uint64_t{1} << bits;
    numbers.insert(numbers.end(), {power - 1, power, power + 1, random() >> bits});
  }
  for (const std::uint64_t divisor : numbers) {
    if (divisor == 0) continue;
    for (const std::uint64_t value : numbers)
      ASSERT_EQ(Divisor(divisor).remainder(value), value % divisor) << value << " % " << divisor;
  }
}

/// Counts, for each byte, how often the rectangles move it to its correct position. A move to a
/// wrong position counts as 100.
std::vector<int> right_moves(const Stride& stride) {
  std::vector<int> moves(stride.length);
  for (const Stride::Rectangle& rectangle : stride.rectangles) {
    for (std::size_t r = 0; r < rectangle.rows; ++r) {
      for (std::size_t s = 0; s < rectangle.columns; ++s) {
        const std::size_t from = (rectangle.from + stride.back_step * r + s) % stride.length;
        const std::size_t to = (rectangle.to + r + stride.step * s) % stride.length;
        moves[from] += to == from * stride.step % stride.length ? 1 : 100;
      }
    }
  }
  return moves;
}

TEST(Stride, RectanglesMoveEachByteOnce) {
  for (std::uint32_t length = 2; length < 200; ++length) {
    for (std::uint32_t step = 0; step < length; ++step) {
      const auto stride = Stride::of(step + 5 * length, length);
      ASSERT_EQ(stride.has_value(), std::gcd(step, length) == 1);
      if (!stride) continue;
      ASSERT_EQ(stride->step, step);
      ASSERT_EQ(step * stride->back_step % length, 1);
      ASSERT_EQ(right_moves(*stride), std::vector(length, 1)) << step << ", " << length;
      ASSERT_EQ(right_moves(stride->inverse()), std::vector(length, 1)) << step << ", " << length;
    }
  }
}

}  // namespace
}  // namespace untwist
