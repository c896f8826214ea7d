// The plain lines above a ciphertext.
#pragma once

#include <cstddef>

#include "core/search/puzzle.hpp"

namespace untwist {

/// The bytes of the first lines, if they read as they stand and what follows does not. Otherwise 0.
/// Blank lines after them are theirs.
std::size_t title_size(const Puzzle& puzzle);

}  // namespace untwist
