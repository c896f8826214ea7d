// Learns from some plaintext which pairs of characters suggest a wrong key in later text.
#pragma once

#include <string_view>

#include "core/kernels/pair_filter.hpp"
#include "core/language/model.hpp"

namespace untwist {

/// Returns pairs that are much rarer in `text` than they would be under a wrong key or a
/// transposition. `text` is plaintext in the language of `model`.
PairFilter unusual_pairs(std::string_view text, const LanguageModel& model);

}  // namespace untwist
