// Builds the table of 5-grams and 6-grams from sample text.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <unordered_map>

#include "core/language/model.hpp"

namespace untwist {

class LongGramCounts {
 public:
  /// Counts the 6-gram at the end of `history`. `spaced` says whether the symbols include gaps.
  void add(LongGrams::History history, bool spaced);

  /// Returns the table in the format that `LongGrams` reads, for use with the quadgrams of `model`.
  std::string table(const LanguageModel& model, std::size_t max_bytes) const;

 private:
  /// The 6-gram counts, first without gaps and then with gaps.
  std::array<std::unordered_map<LongGrams::History, std::uint64_t>, 2> counts_;
};

}  // namespace untwist
