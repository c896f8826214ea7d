// Chooses the decoder that the user's options call for.
#pragma once

#include <memory>

#include "core/kernels/kernels.hpp"
#include "core/recipe/registry.hpp"
#include "stages/decode/cipher_options.hpp"
#include "stages/decode/decoder.hpp"
#include "stages/select/field_selector.hpp"

namespace untwist {

/// Returns `field_selector` if it is not null, and otherwise a selector for the unit of `recipe`.
std::shared_ptr<const Selector> selector_for(const Recipe& recipe,
                                             std::shared_ptr<const FieldSelector> field_selector,
                                             std::uint64_t max_record);

/// Whether `cipher` can be decoded without a key, from a contest input that holds the keys.
bool has_contest_format(const Cipher& cipher);

/// Throws `Failure` if the options are incompatible.
DecoderFactory choose_decoder(const CipherOptions& options, const Kernels& kernels);

}  // namespace untwist
