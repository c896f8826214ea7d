// The search for the order in which a grid's columns were read.
#pragma once

#include <vector>

#include "core/crack/solvers/transposition/grid.hpp"

namespace untwist {

/// Offers keys of every width up to 20, or of the widths that the options specify.
void search_turns(const SearchContext& context, const std::vector<Shuffle>& shuffles,
                  Readout readout, const Task& task, Ranking& ranking);

/// Returns the cost of specifying a key's width.
double width_bits(std::size_t width);

}  // namespace untwist
