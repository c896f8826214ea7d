// Monoalphabetic ciphers, which replace each symbol with another regardless of its position.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/modular.hpp"
#include "core/recipe/transform.hpp"
#include "core/text/alphabet.hpp"

namespace untwist {

/// A substitution key for ASCII alphabets, in the form that the kernels use.
struct Substitution {
  /// Constructs the identity mapping.
  Substitution() = default;
  Substitution(const Alphabet& alphabet, Affine encryption, Direction direction) {
    add(alphabet, encryption, direction);
  }

  /// Extends the mapping to `alphabet`, on which it applies or inverts c = a p + b. `encryption.a`
  /// must have a modular inverse.
  void add(const Alphabet& alphabet, Affine encryption, Direction direction);

  /// The overload for an arbitrary permutation. `images` holds the ciphertext index of each
  /// plaintext index.
  void add(const Alphabet& alphabet, std::span<const std::uint32_t> images, Direction direction);

  char operator()(char c) const { return static_cast<char>(c ^ xor_masks.get(c)); }

  /// The set of bytes that the mapping may change. A smaller set needs fewer table lookups in a
  /// kernel.
  enum class Reach : std::uint8_t { folded_letters, letters_and_space, printable };

  Reach reach = Reach::folded_letters;
  ByteTable xor_masks;  ///< Each byte XOR its replacement, so zero leaves a byte unchanged.
};

/// `Message::key` is an index into `keys`. It defaults to 0, so a single key applies to all
/// messages.
std::shared_ptr<const Transform> substitution_transform(std::vector<Substitution> keys);

/// These two overloads also accept non-ASCII alphabets.
std::shared_ptr<const Transform> substitution_transform(const Alphabet& alphabet, Affine encryption,
                                                        Direction direction);
std::shared_ptr<const Transform> substitution_transform(const Alphabet& alphabet, Indices images,
                                                        Direction direction);

}  // namespace untwist
