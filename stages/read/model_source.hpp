// Reads the file that `--model` names.
#pragma once

#include <string>
#include <vector>

#include "stages/decode/cipher_options.hpp"

namespace untwist {

/// Loads the model of each step that has one, and returns the paths of those files. Throws
/// `Failure` if a file cannot be read, or is not a model.
std::vector<std::string> load_models(CipherOptions& options);

}  // namespace untwist
