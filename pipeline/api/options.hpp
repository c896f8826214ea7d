// Turns the public options into those of the layers below, and a recipe back into public form.
#pragma once

#include <vector>

#include "stages/decode/cipher_options.hpp"
#include "stages/format/crack_result.hpp"
#include "untwist/untwist.hpp"

namespace untwist::api {

/// Reads any model files too, and lists their paths in `models`. Throws `Failure` if that fails.
CipherOptions cipher_options(const Options& options, Direction direction,
                             std::vector<std::string>* models = nullptr);

std::vector<RecipeStep> public_recipe(const Recipe& recipe);

/// Returns options for one call of `decode` for each step, which in turn give the cracked text.
std::vector<Options> separate_steps(const CrackResult& result);

}  // namespace untwist::api
