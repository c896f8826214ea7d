// Turns the result of a search into a `Solution`, with the recipe that gives its plaintext.

#pragma once

#include <string>

#include "core/crack/search.hpp"

namespace untwist {

/// `identity` is as in `SearchPlan::identity`.
Solution solution_for(const Candidate& candidate, const SearchContext& identity, double confidence);

/// Returns the solution that only removes the layers of `node`. `limit` is as in `CandidateSet`.
Solution unsolved_at(const Node& node, const SearchContext& identity, const std::string& limit);

}  // namespace untwist
