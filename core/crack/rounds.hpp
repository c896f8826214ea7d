// Runs searches on one text, and ranks what they offer.
#pragma once

#include <span>
#include <vector>

#include "core/crack/roster.hpp"

namespace untwist {

/// The best candidates first. `plain`, if not null, stands for a text that needs no key. Throws
/// `Stopped` if `executor` ask for that.
std::vector<Candidate> run_searches(std::span<const Roster::Entry> searches, const Puzzle& puzzle,
                                    const Proposal* plain, const Executor& executor);

}  // namespace untwist
