// What `autokey` shares with its search.
#pragma once

#include "core/crack/search.hpp"

namespace untwist::autokey {

void search(const SearchContext& context, const Task& task, Ranking& ranking);

}  // namespace untwist::autokey
