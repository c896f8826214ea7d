// Turns costs into a probability. A candidate's confidence is its share of the total likelihood of
// all explanations: itself, the other candidates, and the rivals that stand for "none of these".
#pragma once

#include <span>

#include "core/crack/rivals/rival.hpp"

namespace untwist {

/// Whether the plaintext is so clearly prose that, on a single line, no rival needs checking.
bool is_clear_prose(const Candidate& candidate);

/// Returns the rivals of `candidate` that are not negligible. The first has no warning, and says
/// that the input is random text, whose cost is `noise_bits`.
Rivals rivals_of(const Candidate& candidate, double noise_bits);

/// Returns the other candidates as rivals of the first. `ranked` is in order of cost.
Rivals competitors_of_first(std::span<const Candidate> ranked);

/// Returns the probability that no rival is right.
double confidence_against(const Rivals& rivals);

/// Returns the complete warning that gives `rival` as the reason for doubt.
Warning warning_about(const Rival& rival, const LanguageModel& model);

}  // namespace untwist
