// Keys in the three shapes that the kernels take. Every cipher comes down to one of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/alphabet.hpp"
#include "core/modular.hpp"

namespace untwist {

/// Kernels work on whole vectors, so they may read this many bytes past the end of their input,
/// and write as many past the end of their output.
inline constexpr std::size_t kPadding = 128;

enum class Direction : std::uint8_t { decode, encode };

/// Replaces each byte by another, wherever it stands.
struct Substitution {
  /// Applies or undoes the encryption c = a p + b. `encryption.a` must have an inverse.
  static Substitution affine(const Alphabet& alphabet, Affine encryption, Direction direction);

  char operator()(char c) const { return static_cast<char>(c ^ flips.get(c)); }

  /// Which bytes it may change. The fewer, the less a kernel has to look up.
  enum class Reach : std::uint8_t { folded_letters, letters_and_space, printable };

  Reach reach = Reach::printable;
  ByteTable flips;  ///< Each byte XOR its replacement, so that zero lets a byte pass.
};

/// Which characters move a periodic key on.
enum class Advance : std::uint8_t { letters, all };
/// Where a periodic key starts again.
enum class Restart : std::uint8_t { line, file };

/// Maps each symbol x to x + b or b - x, taking the maps in rotation.
struct Periodic {
  /// Applies or undoes the encryptions c = a p + b, where each a is 1 or -1.
  Periodic(const Alphabet& symbols, std::span<const Affine> encryptions, Direction direction,
           Advance advance_on, Restart restart_on);

  Alphabet alphabet;
  Advance advance;
  Restart restart;
  /// Key positions count modulo this. It is the key's length, multiplied up to `kPadding` or more
  /// so that one subtraction wraps the position after any vector.
  std::size_t period;
  /// The map at each position, and for `kPadding` more. Modulo the alphabet's size, a negative step
  /// s means x + s and a positive one s - 1 - x, which is ~x + s.
  std::vector<std::int8_t> steps;
  /// -1 where the step is positive, else 0. A kernel can load this for less than it can work it
  /// out.
  std::vector<std::int8_t> mirrors;
};

/// Permutes a line and shifts each symbol by its place.
struct Twist {
  std::uint64_t multiplier;
  Direction direction;
};

struct Key {
  std::variant<Substitution, Periodic, Twist> shape;
  std::string text;  ///< As `--key` takes it; empty for a cipher that has no key.
};

}  // namespace untwist
