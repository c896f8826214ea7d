// Warns a user whose text shows that a guessed part of the key is wrong.
#pragma once

#include <memory>

#include "stages/text/framer.hpp"

namespace untwist {

/// Frames as `framer` does, and hands the first messages to their key's `review`, if it has one.
/// They are gathered as they pass, so no output waits for them.
std::unique_ptr<Framer> watched(std::unique_ptr<Framer> framer);

}  // namespace untwist
