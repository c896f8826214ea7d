// Scores the two ends of a text that has no spaces.
#pragma once

#include <string_view>

#include "core/language/model.hpp"

namespace untwist {

/// Returns an adjustment to the cost of `text`, in bits, for how plausibly it starts and ends with
/// whole words. Nothing else distinguishes the text from the same letters with the first one moved
/// to the end.
double edge_bits(const LanguageModel& model, std::string_view text);

}  // namespace untwist
