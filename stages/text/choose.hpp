// Chooses the decoder that a cipher and the user's options call for.
#pragma once

#include <string>

#include "core/kernels/kernels.hpp"
#include "core/registry.hpp"
#include "stages/text/decoder.hpp"
#include "stages/text/selector.hpp"

namespace untwist {

struct CipherOptions {
  std::string cipher;
  KeyOptions key{};
  Direction direction = Direction::decode;
  bool strict = false;
  bool concatenated = false;
  bool fragment = false;  ///< An input is any run of a text's lines.
};

/// What a message is in line form.
std::shared_ptr<const Selector> selector_for(const Cipher& cipher);

/// Whether `cipher` can be decoded without a key, from documents that hold their own.
bool has_document_form(const Cipher& cipher);

/// Whether the options call for that form, by giving no key.
bool reads_documents(const CipherOptions& options);

/// Throws `Failure` if the options do not fit together.
DecoderFactory choose_decoder(const CipherOptions& options, const Kernels& kernels);

}  // namespace untwist
