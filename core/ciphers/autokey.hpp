// Declarations shared by `autokey` and its key search.
#pragma once

#include "core/crack/search.hpp"

namespace untwist::autokey {

void search(const SearchContext& context, const Task& task, Ranking& ranking);

}  // namespace untwist::autokey
