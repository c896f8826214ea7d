// Declarations shared by `autokey` and its key search.
#pragma once

#include "core/crack/search.hpp"

namespace untwist::autokey {

void search(const Task& task);

}  // namespace untwist::autokey
