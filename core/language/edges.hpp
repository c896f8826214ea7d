// What the two ends of a text without spaces say about it.
#pragma once

#include <string_view>

#include "core/language/model.hpp"

namespace untwist {

/// To be added to the bits of `text`, for how well it starts and ends with whole words. That is all
/// that tells it from the same letters with the first one moved to the end.
double edge_bits(const LanguageModel& model, std::string_view text);

}  // namespace untwist
