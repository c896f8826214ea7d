// Turns the public options into those of the layers below, and back.
#pragma once

#include "stages/decode/choose.hpp"
#include "untwist/untwist.hpp"

namespace untwist::api {

/// Returns the name under which the libraries know `parameter`, with `_` for `-`.
std::string member_name(const Parameter& parameter);

/// Reads any model's file. Throws `Failure` if that cannot be done.
CipherOptions cipher_options(const Options& options, Direction direction);

/// Of the cipher, its key and the parts.
Options public_options(const CipherOptions& inner);

}  // namespace untwist::api
