// `encode --random-key`: a key for each line, which is written beside its ciphertext.
#pragma once

#include "core/recipe/key_cache.hpp"
#include "stages/decode/cipher_options.hpp"
#include "stages/decode/header_reader.hpp"

namespace untwist {

/// A line's key depends on the seed and the line's number alone, unless the message rules it out.
/// Throws `Failure` if the options do not suit the cipher.
MakeBody random_key_decoders(const KeyTemplate& keys, const RandomKeyOptions& options,
                             const Kernels& kernels);

}  // namespace untwist
