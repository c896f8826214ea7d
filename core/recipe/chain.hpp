// Several decodings in a row, as one key.
#pragma once

#include <memory>
#include <vector>

#include "core/recipe/cipher.hpp"

namespace untwist {

struct Step {
  const Cipher* cipher;
  std::shared_ptr<const Key> key;
};

/// Makes each CR and CRLF an LF, as the next command of a pipeline would.
void end_lines_with_lf(Buffer& text);

/// Decodes as a shell pipeline of the steps would, except that a message is good or bad as a whole.
/// Only the last key may run on, and the result is spelled as that one is.
Key chained(std::vector<Step> steps);

}  // namespace untwist
