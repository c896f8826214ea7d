// How a key that was searched for is shown to the user.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "core/crack/ranking.hpp"
#include "stages/crack/setting.hpp"
#include "stages/format/results.hpp"

namespace untwist {

/// The highest confidence that is shown beside a doubt, since more would be rounded to 0.5.
inline constexpr double kMaxInDoubt = 0.49;

/// Returns the candidate's recipe and the header of any title, for use in a message.
std::string describe(const Candidate& candidate);

/// Why a doubtful candidate is so.
std::string doubt(const Candidate& candidate);

/// Adds a record with a preview for each candidate. `line` is 0 for those of a whole input.
void list_candidates(std::span<const Candidate> candidates, const CrackSetting& setting,
                     std::uint64_t line, Results& results);

}  // namespace untwist
