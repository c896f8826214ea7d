// How a key that was searched for is shown to the user.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/crack/ranking.hpp"
#include "stages/decode/choose.hpp"
#include "stages/format/results.hpp"

namespace untwist {

/// The highest confidence that is shown beside a doubt, since more would be rounded to 0.5.
inline constexpr double kMostInDoubt = 0.49;

/// As they would be typed, with the `--header` of any title. A `|` follows each layer.
std::string cipher_and_key(const Candidate& candidate);

/// It lasts as long as the candidate's key.
Label label_of(const Candidate& candidate);

/// What decodes these parts with this key, the outermost layer first.
std::vector<CipherOptions> decoding_steps(const Candidate& candidate, const FieldOptions& fields);

/// Tells the same as a shell command.
InputDiagnostic decode_command(const Candidate& candidate, const FieldOptions& fields);

/// Why a doubtful candidate is so.
std::string doubt(const Candidate& candidate);

/// Adds a record with a preview for each candidate. `line` is 0 for those of a whole input.
void list_candidates(std::span<const Candidate> candidates, std::uint64_t line, Results& results);

}  // namespace untwist
