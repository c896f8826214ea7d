// Detects a selection that finds nothing in a whole input, which is usually a mistake in typing it.
// No single chunk can know that, so the statistics of all chunks are combined.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "stages/diagnostic.hpp"

namespace untwist {

/// What a selector is expected to find.
struct Expectation {
  Severity severity;   ///< That of the diagnostic if it does not.
  std::string option;  ///< The selecting option, with its value.
  /// The same for each single path that the option lists. Each is expected in some record.
  std::vector<std::string> paths{};
};

struct MatchStats {
  /// Set once there has been a record in which fields could have been found.
  std::shared_ptr<const Expectation> expectation;
  bool has_field = false;
  std::vector<char> has_path;  ///< For each of `Expectation::paths`, whether it has occurred.

  void add(const MatchStats& other);
  /// Returns the diagnostics for an input that has ended.
  std::vector<InputDiagnostic> errors() const;
  /// Returns the warnings for a live input that has paused, whose later records may still differ.
  std::vector<InputDiagnostic> warnings_so_far() const;
};

}  // namespace untwist
