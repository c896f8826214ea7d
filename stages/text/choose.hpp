// Chooses the decoder that a cipher and the user's options call for.
#pragma once

#include <string>

#include "core/cipher.hpp"
#include "core/kernels/kernels.hpp"
#include "stages/text/decoder.hpp"

namespace untwist {

struct CipherOptions {
  std::string cipher;
  KeyOptions key{};
  Direction direction = Direction::decode;
  bool strict = false;
  bool concatenated = false;
};

/// Whether `cipher` can be decoded without a key, from documents that hold their own.
bool has_document_form(const Cipher& cipher);

/// Throws `Failure` if the options do not fit together.
DecoderFactory choose_decoder(const CipherOptions& options, const Kernels& kernels);

}  // namespace untwist
