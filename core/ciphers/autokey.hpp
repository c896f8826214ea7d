// Declarations shared by `autokey` and its key search.
#pragma once

#include "core/crack/search.hpp"

namespace untwist::autokey {

std::unique_ptr<Search> search(const SearchContext& context);

}  // namespace untwist::autokey
