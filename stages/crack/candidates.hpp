// Formats the solutions of a search for the user.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "core/crack/candidate.hpp"
#include "stages/crack/setting.hpp"
#include "stages/format/results.hpp"

namespace untwist {

/// Returns the solution's recipe for use in a diagnostic, followed by the `header` option if the
/// input starts with unencrypted title lines.
std::string describe(const Solution& solution);

/// Returns a message that explains why `solution` is doubtful.
std::string doubt(const Solution& solution);

/// Adds one record for each solution, with a preview of its plaintext. `line` is 0 if the
/// solutions apply to the whole input.
void list_candidates(std::span<const Solution> solutions, const CrackSetting& setting,
                     std::uint64_t line, Results& results);

}  // namespace untwist
