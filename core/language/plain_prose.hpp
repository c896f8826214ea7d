// A short cut past the judge, for a line that leaves nothing to judge.
#pragma once

#include <optional>
#include <string_view>

#include "core/language/score.hpp"

namespace untwist {

/// A line of up to this many bytes has little room to repeat itself.
inline constexpr std::size_t kShortLine = 120;

/// What `read` would say, near enough, if `text` is a short line of clear prose: no odd word, no
/// capital inside one, and no mark out of place. It lists no words, and is several times as quick.
std::optional<Score> read_if_plain_prose(const LanguageModel& model, std::string_view text);

}  // namespace untwist
