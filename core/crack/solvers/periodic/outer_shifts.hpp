// The search for a repeating key that was applied on top of a transposition. The letter frequencies
// of its columns are all that is left of the language.

#pragma once

#include <memory>

#include "core/crack/search.hpp"

namespace untwist {

/// `is_inverted` is as for `PeriodicSearch`.
std::unique_ptr<Search> outer_word_search(const SearchContext& context, bool is_inverted);

}  // namespace untwist
