// Plausibility checks. A text can score far better than noise and still not be the plaintext; these
// checks detect the known cases.
#pragma once

#include <optional>

#include "core/crack/candidate.hpp"
#include "core/crack/puzzle.hpp"

namespace untwist {

/// Returns the warning from the first check that `candidate` fails, if any.
std::optional<Doubt> find_flaw(const Candidate& candidate, const Puzzle& puzzle);

}  // namespace untwist
