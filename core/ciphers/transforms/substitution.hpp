// Ciphers that replace each symbol by another, wherever it stands.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/modular.hpp"
#include "core/recipe/transform.hpp"
#include "core/text/alphabet.hpp"

namespace untwist {

/// The key as the kernels take it, for ASCII alphabets.
struct Substitution {
  /// Lets every byte pass.
  Substitution() = default;
  Substitution(const Alphabet& alphabet, Affine encryption, Direction direction) {
    add(alphabet, encryption, direction);
  }

  /// Applies or undoes c = a p + b on these symbols too. `encryption.a` must have an inverse.
  void add(const Alphabet& alphabet, Affine encryption, Direction direction);

  /// The same for any exchange: `images` has each plain symbol's cipher symbol.
  void add(const Alphabet& alphabet, std::span<const std::uint32_t> images, Direction direction);

  char operator()(char c) const { return static_cast<char>(c ^ xor_masks.get(c)); }

  /// Which bytes it may change. The fewer, the less a kernel has to look up.
  enum class Reach : std::uint8_t { folded_letters, letters_and_space, printable };

  Reach reach = Reach::folded_letters;
  ByteTable xor_masks;  ///< Each byte XOR its replacement, so that zero lets a byte pass.
};

/// A message's `key` is its place among `keys`, so one alone serves all.
std::shared_ptr<const Transform> substitution_transform(std::vector<Substitution> keys);

/// These two take any alphabet.
std::shared_ptr<const Transform> substitution_transform(const Alphabet& alphabet, Affine encryption,
                                                        Direction direction);
std::shared_ptr<const Transform> substitution_transform(const Alphabet& alphabet, Indices images,
                                                        Direction direction);

}  // namespace untwist
