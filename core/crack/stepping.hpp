// The ways in which a periodic key can advance and restart along a text (steppings).
#pragma once

#include <memory>
#include <vector>

#include "core/ciphers/transforms/periodic.hpp"
#include "core/crack/framing.hpp"

namespace untwist {

struct Stepping {
  Advance advance;
  Restart restart;
  double bits;  ///< The cost of specifying this stepping.
};

inline Restart usual_restart(const SearchOptions& options) {
  return options.on_fields ? Restart::line : Restart::file;
}

/// Returns the steppings that the cipher and its options allow. Each departure from a default costs
/// one bit.
std::vector<Stepping> possible_steppings(const SearchContext& context);

/// Returns the known options, with those of `stepping` that differ from the defaults.
Framing framing_for(const Stepping& stepping, const SearchOptions& options);

/// If lines are long, the sample is part of a single line, and cannot show how the key continues on
/// the next. Among the steppings that decrypt the sample alike, this returns the key of `candidate`
/// with the best one for the start of each later line.
std::shared_ptr<const Key> with_best_stepping(const Candidate& candidate);

}  // namespace untwist
