// The flaws of a text whose pieces read well, but stand in the wrong order.
#pragma once

#include <optional>

#include "core/search/candidate.hpp"
#include "core/search/puzzle.hpp"

namespace untwist {

/// The last of the tests of `find_flaw`.
std::optional<Doubt> find_disorder(const Candidate& candidate, const Puzzle& puzzle);

}  // namespace untwist
