// The ways in which a periodic key can advance and restart along a text (steppings).
#pragma once

#include <vector>

#include "core/ciphers/transforms/periodic.hpp"
#include "core/crack/search.hpp"

namespace untwist {

struct Stepping {
  Advance advance;
  Restart restart;
  double bits;  ///< The cost of specifying this stepping.
};

inline Restart usual_restart(const SearchOptions& options) {
  return options.on_fields ? Restart::line : Restart::file;
}

/// Returns the steppings that the options allow. Each departure from a default costs one bit.
inline std::vector<Stepping> open_steppings(const SearchOptions& options) {
  const Restart usual = usual_restart(options);
  std::vector<Stepping> ways;
  for (const Restart restart : {usual, usual == Restart::file ? Restart::line : Restart::file}) {
    for (const Advance advance : {Advance::letters, Advance::all}) {
      if (options.known.choice(parameter::advance, advance) != advance ||
          options.known.choice(parameter::restart, restart) != restart)
        continue;
      ways.push_back(
          {advance, restart, (advance == Advance::all ? 1.0 : 0) + (restart != usual ? 1.0 : 0)});
    }
  }
  return ways;
}

/// Returns `key` with the options of `way` that differ from the defaults.
inline KeyOptions with_stepping(KeyOptions key, const Stepping& way, const SearchOptions& options) {
  if (way.advance == Advance::all) key.choose(parameter::advance, way.advance);
  if (way.restart != usual_restart(options)) key.choose(parameter::restart, way.restart);
  return key;
}

}  // namespace untwist
