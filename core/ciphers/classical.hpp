// The textbook ciphers. Each is only a key for the substitution or the periodic kernel.
#pragma once

#include "core/cipher.hpp"

namespace untwist::classical {

Key caesar(const KeyOptions& options, Direction direction);
Key rot13(const KeyOptions& options, Direction direction);
Key rot47(const KeyOptions& options, Direction direction);
Key atbash(const KeyOptions& options, Direction direction);
Key affine(const KeyOptions& options, Direction direction);
Key vigenere(const KeyOptions& options, Direction direction);
Key beaufort(const KeyOptions& options, Direction direction);

}  // namespace untwist::classical
