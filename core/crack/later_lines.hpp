// Where lines are long, the sample is a piece of one, and cannot tell how the key goes on to the
// next.
#pragma once

#include <string_view>

#include "core/crack/search.hpp"

namespace untwist {

/// Among the `--advance` and `--restart` that give `best` the same sample, chooses by how the later
/// lines of `text` start. `context` has what the user fixed.
void settle_stepping(Candidate& best, std::string_view text, const SearchContext& context);

}  // namespace untwist
