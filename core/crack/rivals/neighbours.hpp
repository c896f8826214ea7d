// The rivals whose plaintext differs from a candidate's in one or two letters.
#pragma once

#include "core/crack/rivals/rival.hpp"

namespace untwist {

void add_neighbour_rivals(const Candidate& candidate, Rivals& rivals);

}  // namespace untwist
