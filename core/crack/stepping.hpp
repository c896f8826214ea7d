// The ways in which a word key may step through a text.
#pragma once

#include <vector>

#include "core/ciphers/transforms/periodic.hpp"
#include "core/crack/search.hpp"

namespace untwist {

struct Stepping {
  Advance advance;
  Restart restart;
  double bits;  ///< What it takes to name it.
};

inline Restart usual_restart(const SearchOptions& options) {
  return options.on_fields ? Restart::line : Restart::file;
}

/// The ways that the options leave open. Each departure from a default costs a bit.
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

/// `key`, with whatever of `way` has to be typed.
inline KeyOptions with_stepping(KeyOptions key, const Stepping& way, const SearchOptions& options) {
  if (way.advance == Advance::all) key.choose(parameter::advance, way.advance);
  if (way.restart != usual_restart(options)) key.choose(parameter::restart, way.restart);
  return key;
}

}  // namespace untwist
