// Suggests the step that a recipe lacks, when its result is not text.
#pragma once

#include <string>
#include <string_view>

#include "core/recipe/cipher.hpp"

namespace untwist {

/// Returns the first cipher whose `Appearance` matches `bytes`, or null if they are text.
const Cipher* likely_code(std::string_view bytes);

/// Returns words that start with "looks like", and end with the step to try.
std::string suggestion_of(const Cipher& code);

/// Returns `problem`, which is about `result`, with a suggestion after it if there is one.
std::string with_suggestion(std::string_view problem, std::string_view result);

}  // namespace untwist
