// The search for the order in which a grid's columns were read.
#pragma once

#include <vector>

#include "core/crack/solvers/transposition/grid.hpp"

namespace untwist {

/// Offers keys of every width up to 20, or of the widths that the options specify.
void search_column_orders(const Task& task, const std::vector<MovedText>& texts, Readout readout);

/// Returns the cost of specifying a key's width.
double width_bits(std::size_t width);

}  // namespace untwist
