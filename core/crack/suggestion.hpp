// Recognizes the code that a text is written in, and suggests what to do with the text.

#pragma once

#include <string>
#include <string_view>

#include "core/analysis/survey.hpp"

namespace untwist {

/// Puts the code of the text first among the kinds of `survey`, if it is valid in one. Returns the
/// arguments of the command to try next, such as "crack auto", or nothing for plain text.
std::string recognize(std::string_view start, bool is_truncated, const LanguageModel& model,
                      Survey& survey);

}  // namespace untwist
