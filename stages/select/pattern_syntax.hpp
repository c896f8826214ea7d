// Determines which groups of a regular expression are nested in others. PCRE2 does not report this.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace untwist {

/// Returns the numbers of the groups that no capturing group encloses, in ascending order. `source`
/// must be a valid pattern.
std::vector<std::size_t> outermost_groups(std::string_view source);

}  // namespace untwist
