// Runs searches on one text, and ranks the keys that they offer.
#pragma once

#include <span>
#include <vector>

#include "core/crack/roster.hpp"

namespace untwist {

/// Returns the candidates, best first. `plain`, if not null, is the identity key, for a text that
/// is already plaintext. Throws `Stopped` if `executor` requests a stop.
std::vector<Candidate> run_searches(std::span<const Roster::Entry> searches, const Puzzle& puzzle,
                                    const Proposal* plain, const Executor& executor);

}  // namespace untwist
