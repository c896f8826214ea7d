// Arithmetic modulo the size of an alphabet, and the parsing of numeric keys.
#pragma once

#include <optional>
#include <string_view>

namespace untwist {

/// The remainder of `value` that lies in [0, modulus).
constexpr int mod(int value, int modulus) { return (value % modulus + modulus) % modulus; }

/// The x with `value` * x = 1, if there is one.
constexpr std::optional<int> inverse(int value, int modulus) {
  for (int x = 0; x < modulus; ++x) {
    if (mod(value * x - 1, modulus) == 0) return x;
  }
  return std::nullopt;
}

/// The map x -> a x + b.
struct Affine {
  int a = 1;
  int b = 0;
};

/// Reads an integer of any size and sign, and reduces it.
std::optional<int> parse_residue(std::string_view text, int modulus);

/// Reads `A,B` and reduces both. Throws `Failure` if that is no key, or A has no inverse.
Affine parse_affine(std::string_view text, int modulus);

}  // namespace untwist
