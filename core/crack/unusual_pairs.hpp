// Learns from a sample which pairs of letters suggest a wrong key in the rest of its input.
#pragma once

#include <string_view>

#include "core/kernels/pair_filter.hpp"
#include "core/language/model.hpp"

namespace untwist {

struct UnusualPairs {
  PairFilter filter;
  int threshold;  ///< A window with this many of the pairs is suspicious.
};

/// `sample` is plaintext in the language of `model`.
UnusualPairs unusual_pairs(std::string_view sample, const LanguageModel& model);

/// Like `unusual_pairs`, for a text that is long enough to show its rare pairs without the help of
/// the language.
UnusualPairs rarest_pairs(std::string_view text, const LanguageModel& model);

}  // namespace untwist
