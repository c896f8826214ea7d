// Chooses a key's stepping when lines are long. The sample is then part of a single line, so it
// cannot show how the key continues on the next line.
#pragma once

#include <string_view>

#include "core/crack/search.hpp"

namespace untwist {

/// Considers the values of `--advance` and `--restart` under which `candidate` decrypts the sample
/// identically, and returns its key with the best of them for the start of each later line.
std::shared_ptr<const Key> with_best_stepping(const Candidate& candidate);

}  // namespace untwist
