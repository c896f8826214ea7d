// Converts the public options to the internal ones, and an internal recipe to its public form.
#pragma once

#include <vector>

#include "stages/decode/cipher_options.hpp"
#include "stages/format/crack_result.hpp"
#include "untwist/untwist.hpp"

namespace untwist::api {

/// Also loads any model files, and stores their paths in `models`. Throws `Failure` if that fails.
CipherOptions cipher_options(const Options& options, Direction direction,
                             std::vector<std::string>* models = nullptr);

std::vector<RecipeStep> public_recipe(const Recipe& recipe);

/// Returns one `Options` for each step. Calling `decode` with each in turn gives the cracked text.
std::vector<Options> separate_steps(const CrackResult& result);

}  // namespace untwist::api
