// A text can read far better than noise and still not be the plaintext. These are the known ways.
#pragma once

#include <optional>

#include "core/crack/candidate.hpp"
#include "core/crack/puzzle.hpp"

namespace untwist {

/// The doubt of the first test that `candidate` fails.
std::optional<Doubt> find_flaw(const Candidate& candidate, const Puzzle& puzzle);

}  // namespace untwist
