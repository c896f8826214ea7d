// The rivals whose plaintext differs a little from a candidate's, in its letters or in their order.
#pragma once

#include "core/crack/rival.hpp"

namespace untwist {

void add_neighbour_rivals(const Candidate& candidate, Rivals& rivals);

}  // namespace untwist
