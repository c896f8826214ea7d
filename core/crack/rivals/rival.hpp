// An explanation of the input that competes with the best candidate, but is not a candidate itself.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "core/crack/candidate.hpp"

namespace untwist {

struct Rival {
  double gain;  ///< How many bits it saves over the candidate, after its own prior.
  Warning warning{};
  /// Whether a search that has not run yet might find the plaintext, if this rival is right.
  bool is_searchable = true;
  /// A passage for the warning to classify. That is slow, so it is left to `warning_about`.
  std::string unreadable_passage{};
};

using Rivals = std::vector<Rival>;

/// Returns the likelihood of an explanation that gains `bits`, relative to the candidate's.
inline double odds_of(double bits) { return std::exp2(std::min(bits, 100.0)); }

/// Whether a rival that gains `bits` is worth describing.
inline bool is_significant(double bits) { return bits > -tuning::kNegligibleBits; }

}  // namespace untwist
