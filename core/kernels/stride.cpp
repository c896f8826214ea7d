#include "core/kernels/stride.hpp"

#include <utility>

namespace untwist {

std::optional<Stride> Stride::of(std::uint64_t step, std::uint32_t length) {
  const std::uint32_t residue = step < length ? step : step % length;
  Stride best{length, residue, 0, {{{0, 0, length, 1}, {}}}};
  // Two successive remainders of Euclid's algorithm, and their cofactors. Modulo n, `k q1 = g1` and
  // `k q0 = -g0` while `positive` is true. Otherwise the signs are swapped. The invariant is
  // `g0 q1 + g1 q0 = n`.
  std::uint32_t g0 = length;
  std::uint32_t g1 = residue;
  std::uint32_t q0 = 0;
  std::uint32_t q1 = 1;
  bool positive = true;
  while (g1 != 0) {
    q0 = std::exchange(q1, q0 + g0 / g1 * q1);
    g0 = std::exchange(g1, g0 % g1);
    positive = !positive;
    // The second rectangle starts at r = g0, or ends at r = 0.
    const Rectangle first{0, 0, g0, q1};
    const Rectangle second =
        positive ? Rectangle{length - q0, g0, g1, q0} : Rectangle{q1, length - g1, g1, q0};
    if (first.tiles() + second.tiles() < best.tiles()) best.rectangles = {first, second};
  }
  if (g0 != 1) return std::nullopt;
  best.back_step = positive ? length - q0 : q0;
  return best;
}

Stride Stride::inverse() const {
  const auto turned = [](Rectangle r) { return Rectangle{r.to, r.from, r.columns, r.rows}; };
  return {length, back_step, step, {turned(rectangles[0]), turned(rectangles[1])}};
}

}  // namespace untwist
