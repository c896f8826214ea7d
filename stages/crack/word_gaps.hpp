// Implements `crack --spaces`, as one more step after the recipe that was found.

#pragma once

#include "core/crack/candidate.hpp"

namespace untwist {

/// Whether the plaintext has no gaps between its words, or gaps that only divide it into groups.
bool lacks_word_gaps(const Solution& solution);

/// Returns `recipe` with a last step that restores them. If `may_join_lines` is set, a word may
/// continue on the next line of a wrapped text.
Recipe restoring_word_gaps(Recipe recipe, const Solution& solution, bool may_join_lines);

}  // namespace untwist
