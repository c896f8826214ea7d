// A fast path that avoids full scoring for a line that is clearly prose.
#pragma once

#include <optional>
#include <string_view>

#include "core/language/score.hpp"

namespace untwist {

/// A line of up to this many bytes has little room to repeat itself.
inline constexpr std::size_t kShortLine = 120;

/// Approximates the result of `score_text` if `text` is a short line of clear prose, and otherwise
/// returns nullopt. Clear prose has no irregular word, no upper-case letter inside a word, and no
/// unusual punctuation. This function is several times as fast, and leaves `Score::words` empty.
std::optional<Score> score_if_plain_prose(const LanguageModel& model, std::string_view text);

}  // namespace untwist
