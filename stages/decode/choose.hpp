// Chooses the decoder that a cipher and the user's options call for.
#pragma once

#include <string>

#include "core/kernels/kernels.hpp"
#include "core/recipe/registry.hpp"
#include "stages/decode/decoder.hpp"
#include "stages/decode/random_keys.hpp"
#include "stages/decode/record_decoder.hpp"
#include "stages/select/field_selector.hpp"

namespace untwist {

struct CipherOptions {
  std::string cipher;
  KeyOptions key{};
  Direction direction = Direction::decode;
  bool strict = false;
  bool concatenated = false;
  bool fragment = false;  ///< An input is any run of a text's lines.
  FieldOptions fields{};
  RandomKeyOptions random_keys{};
};

/// For messages under one key, as opposed to a document. `field_selector` is null if messages are
/// the key's units.
RecordDecoder::Settings under_one_key(const Cipher& cipher, std::shared_ptr<const Key> key,
                                      std::shared_ptr<const FieldSelector> field_selector,
                                      std::uint64_t max_record, const Kernels& kernels);

/// Whether `cipher` can be decoded without a key, from documents that hold their own.
bool has_contest_format(const Cipher& cipher);

/// Whether the options call for one, by giving no key.
bool reads_contest_input(const CipherOptions& options);

/// Throws `Failure` if the options do not fit together.
DecoderFactory choose_decoder(const CipherOptions& options, const Kernels& kernels);

}  // namespace untwist
