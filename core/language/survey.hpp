// What family of cipher a text looks like, from its statistics alone.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "core/language/histogram.hpp"
#include "core/language/model.hpp"
#include "core/language/periods.hpp"

namespace untwist {

/// Whatever depends on the order of the letters is taken from this many bytes at a text's start.
inline constexpr std::size_t kSurveySample = 64 << 10;

struct Survey {
  Periods periods;
  /// Whether the likeliest period is that of a repeating key, and not just the best of a bad lot.
  bool has_period = false;
  /// At least one phrase that completes "it looks like ...", the likeliest first.
  std::vector<std::string> kinds;
};

/// `histogram` is of a whole text, in the model's letters, and `start` is as much of it as is at
/// hand.
Survey survey(const Histogram& histogram, std::string_view start, const LanguageModel& model);

/// The first of the kinds for the start of `text`, such as "a transposition".
std::string looks_like(std::string_view text, const LanguageModel& model);

/// Whether there are too many other symbols for a cipher of letters that leaves the rest alone.
bool is_mostly_other_symbols(const Histogram& histogram);

}  // namespace untwist
