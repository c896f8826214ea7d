// The edges of the search that remove something without a key: a title, an encoding or a reversal.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/crack/search.hpp"

namespace untwist {

/// Returns the children of `parent`. `layers` is as in `SearchPlan::layers`, and `common` holds the
/// options and the language that apply to all of them. If the search `seems_solved`, only the
/// children that could give nearly the same plaintext are returned.
std::vector<Node> children_of(const Node& parent, std::span<const SearchContext> layers,
                              const SearchContext& common, bool seems_solved);

/// Returns the recipe that removes the layers of `node` and then applies `cipher`, if that is set.
/// It spells out the options that the search assumed. `identity` is a step that changes nothing.
std::vector<Step> recipe_at(const Node& node, std::optional<Step> cipher, const Step& identity,
                            bool on_fields);

}  // namespace untwist
