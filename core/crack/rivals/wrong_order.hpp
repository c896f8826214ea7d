// The rivals whose plaintext has the same letters as a candidate's, but in another order.
#pragma once

#include "core/crack/rivals/rival.hpp"

namespace untwist {

void add_order_rivals(const Candidate& candidate, Rivals& rivals);

}  // namespace untwist
