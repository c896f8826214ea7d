// Chooses a key's stepping when lines are long. The sample is then part of a single line, so it
// cannot show how the key continues on the next line.
#pragma once

#include <string_view>

#include "core/crack/search.hpp"

namespace untwist {

/// Considers the values of `--advance` and `--restart` under which `best` decrypts the sample
/// identically, and chooses among them by scoring the start of each line of `text`. `context` holds
/// the options that the user fixed.
void settle_stepping(Candidate& best, std::string_view text, const SearchContext& context);

}  // namespace untwist
