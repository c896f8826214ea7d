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

/// `text` is plaintext in the language of `model`.
UnusualPairs unusual_pairs(std::string_view text, const LanguageModel& model);

}  // namespace untwist
