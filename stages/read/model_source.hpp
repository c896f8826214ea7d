// Reads the file that `--model` names.
#pragma once

#include "core/recipe/key_options.hpp"

namespace untwist {

/// Sets `own_model`, if there is a `model`. Throws `Failure` if that cannot be read, or is none.
void load_model(KeyOptions& options);

}  // namespace untwist
