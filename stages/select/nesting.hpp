// Which groups of a regular expression lie within others. PCRE2 does not tell.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace untwist {

/// The numbers of the groups that no capturing group encloses, in rising order. `source` must be a
/// valid pattern.
std::vector<std::size_t> outermost_groups(std::string_view source);

}  // namespace untwist
