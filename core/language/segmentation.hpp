// Divides letters without gaps into words.

#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/language/model.hpp"

namespace untwist {

struct Segmentation {
  int cost;
  /// Whether a word starts at each letter. Adjacent letters that are in no word make up one.
  std::vector<bool> starts;
};

/// Returns the likeliest division of `letters` into words. A letter that is in no word has its cost
/// in `ngram_cost` plus a penalty. The last word may be cut off.
Segmentation likeliest_words(const LanguageModel& model, std::span<const std::uint8_t> letters,
                             std::span<const int> ngram_cost);

/// Returns `text` with a space between its words, and none within them. A line ending within a word
/// moves to the end of that word.
std::string with_word_gaps(const LanguageModel& model, std::string_view text);

}  // namespace untwist
