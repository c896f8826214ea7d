// Identifies the likely cipher family of a text from its statistics alone.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "core/analysis/histogram.hpp"
#include "core/analysis/periods.hpp"
#include "core/language/model.hpp"

namespace untwist {

/// Statistics that depend on the order of the letters use only this many bytes from the start of a
/// text.
inline constexpr std::size_t kSurveySample = 64 << 10;

inline constexpr const char* kPlainText = "plain text";
inline constexpr const char* kTooLittleText = "too little text to tell";

struct Survey {
  Periods periods;
  /// Whether the likeliest period indicates a repeating key, and is not merely the best of several
  /// poor fits.
  bool has_period = false;
  /// Either `kTooLittleText`, or phrases that complete "it looks like ...", the likeliest first.
  std::vector<std::string> kinds;
};

/// `histogram` covers the whole text and uses the model's alphabet. `start` is as much of the start
/// of the text as is available.
Survey survey(const Histogram& histogram, std::string_view start, const LanguageModel& model);

/// Returns the likeliest of `Survey::kinds` for the start of `text`, such as "a transposition".
std::string looks_like(std::string_view text, const LanguageModel& model);

/// Whether the text has too many non-letters to come from a cipher that changes only letters.
bool is_mostly_other_symbols(const Histogram& histogram);

}  // namespace untwist
