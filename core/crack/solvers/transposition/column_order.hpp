// The search for the order in which a grid's columns were read.
#pragma once

#include <vector>

#include "core/crack/solvers/anneal.hpp"
#include "core/crack/solvers/transposition/grid.hpp"

namespace untwist {

/// Offers keys of every width up to 20, or of the widths that the options specify.
void search_column_orders(const Task& task, const std::vector<MovedText>& texts, Readout readout);

/// The annealing move. Correctly adjacent columns should stay together, so most moves exchange two
/// adjacent blocks of columns.
void move_columns(Arrangement& ranks, RandomDigits& digits);
/// Returns all keys that one such move can reach.
std::vector<Arrangement> moved_columns(const Arrangement& ranks);

/// Returns `ranks` in the syntax of `--key`, with their cost.
FoundKey column_key(const Arrangement& ranks);

/// Returns the cost of specifying a key's width.
double width_bits(std::size_t width);

}  // namespace untwist
