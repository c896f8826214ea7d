// The flaws of a text whose pieces read well, but stand in the wrong order.
#pragma once

#include <optional>

#include "core/crack/candidate.hpp"
#include "core/crack/puzzle.hpp"

namespace untwist {

/// The last of the tests of `find_flaw`.
std::optional<Doubt> find_disorder(const Candidate& candidate, const Puzzle& puzzle);

}  // namespace untwist
