// Arithmetic modulo the size of an alphabet.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

namespace untwist {

/// The remainder of `value` that lies in [0, modulus).
constexpr int mod(int value, int modulus) { return (value % modulus + modulus) % modulus; }

/// Returns the modular inverse of `value`, if there is one, using the extended Euclidean algorithm.
constexpr std::optional<std::uint64_t> inverse(std::uint64_t value, std::uint64_t modulus) {
  std::uint64_t divisor = modulus;
  std::uint64_t rest = value % modulus;
  // Invariant, modulo `modulus`: divisor = factor * value, and rest = next_factor * value.
  std::int64_t factor = 0;
  std::int64_t next_factor = 1;
  while (rest != 0) {
    // On many processors, 32-bit division is three times as fast as 64-bit division.
    const std::uint64_t quotient = divisor > UINT32_MAX ? divisor / rest
                                                        : static_cast<std::uint32_t>(divisor) /
                                                              static_cast<std::uint32_t>(rest);
    divisor = std::exchange(rest, divisor - quotient * rest);
    factor = std::exchange(next_factor, factor - static_cast<std::int64_t>(quotient) * next_factor);
  }
  if (divisor != 1) return std::nullopt;
  return factor < 0 ? modulus + factor : factor;
}

/// Computes remainders by a fixed divisor, by multiplying with its reciprocal. Hardware division
/// can take ten times as long.
class Divisor {
 public:
  constexpr explicit Divisor(std::uint64_t divisor = 1)
      : divisor_(divisor), reciprocal_(UINT64_MAX / divisor) {}

  constexpr std::uint64_t remainder(std::uint64_t value) const {
    // The quotient may be one too low. If it is exact, the final subtraction wraps around to a
    // larger value, and the minimum keeps `rest`.
    const std::uint64_t quotient = static_cast<__uint128_t>(value) * reciprocal_ >> 64;
    const std::uint64_t rest = value - quotient * divisor_;
    return std::min(rest - divisor_, rest);
  }

 private:
  std::uint64_t divisor_;
  std::uint64_t reciprocal_;
};

/// The map x -> a x + b.
struct Affine {
  int a = 1;
  int b = 0;
};

/// Parses an integer of any size and sign, and reduces it modulo `modulus`.
std::optional<int> parse_residue(std::string_view text, int modulus);

}  // namespace untwist
