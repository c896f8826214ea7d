// Implements `encode --random-key`, which draws a key for each line and writes it next to the
// ciphertext.
#pragma once

#include "core/recipe/key_cache.hpp"
#include "stages/decode/cipher_options.hpp"
#include "stages/decode/header_reader.hpp"

namespace untwist {

/// A line's key depends only on the seed and the line number, unless that key is unsuitable for the
/// message. Throws `Failure` if the options are invalid for the cipher.
BodyDecoderFactory random_key_decoders(const KeyTemplate& keys, const RandomKeyOptions& options,
                                       const Kernels& kernels);

}  // namespace untwist
