// The edges of the search that need no solver. They remove a title, the name of a flag, a reversal,
// or an encoding together with any simple cipher around it.
#pragma once

#include <span>
#include <vector>

#include "core/crack/search.hpp"

namespace untwist {

/// Returns the children of `parent`. `layers` is as in `SearchPlan::layers`, and `common` holds the
/// options and the language that apply to all of them. If the search `seems_solved`, only the
/// children that could give nearly the same plaintext are returned.
std::vector<Node> children_of(const Node& parent, std::span<const SearchContext> layers,
                              const SearchContext& common, bool seems_solved);

}  // namespace untwist
