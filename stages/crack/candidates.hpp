// Formats the candidate keys of a search for the user.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "core/crack/ranking.hpp"
#include "stages/crack/setting.hpp"
#include "stages/format/results.hpp"

namespace untwist {

/// The highest confidence shown for a doubtful result. A higher value would be rounded to 0.5.
inline constexpr double kMaxInDoubt = 0.49;

/// Returns the candidate's recipe for use in a diagnostic, followed by the `header` option if the
/// input starts with unencrypted title lines.
std::string describe(const Candidate& candidate);

/// Returns a message that explains why `candidate` is doubtful.
std::string doubt(const Candidate& candidate);

/// Adds one record for each candidate, with a preview of its plaintext. `line` is 0 if the
/// candidates apply to the whole input.
void list_candidates(std::span<const Candidate> candidates, const CrackSetting& setting,
                     std::uint64_t line, Results& results);

}  // namespace untwist
