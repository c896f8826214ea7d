// Cracks an input that is not text, such as a file under XOR, and decodes it as one stream.

#pragma once

#include <memory>

#include "stages/crack/setting.hpp"

namespace untwist {

/// Implements `DecoderFactory::make_for_binary`.
std::unique_ptr<Decoder> key_for_binary(const CrackSetting& setting, const PeekBytes& peek,
                                        const Executor& executor);

}  // namespace untwist
