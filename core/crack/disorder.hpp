// Plausibility checks for a text whose pieces score as language but are in the wrong order.
#pragma once

#include <optional>

#include "core/crack/candidate.hpp"
#include "core/crack/puzzle.hpp"

namespace untwist {

/// Runs these checks. `find_flaw` calls it after all its other checks.
std::optional<Doubt> find_disorder(const Candidate& candidate, const Puzzle& puzzle);

}  // namespace untwist
