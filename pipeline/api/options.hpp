// Turns the public options into those of the layers below.
#pragma once

#include "stages/text/choose.hpp"
#include "untwist/untwist.hpp"

namespace untwist::api {

/// Reads any model's file. Throws `Failure` if that cannot be done.
CipherOptions cipher_options(const Options& options, Direction direction);

}  // namespace untwist::api
