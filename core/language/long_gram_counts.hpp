// Derives the table of long grams from sample text.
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
  /// Counts the last six of the model's symbols, which have gaps if they are `spaced`.
  void add(LongGrams::History history, bool spaced);

  /// As `LongGrams` reads it, to go with the quadgrams of `model`.
  std::string table(const LanguageModel& model, std::size_t most_bytes) const;

 private:
  /// Of the runs of six, without gaps and with.
  std::array<std::unordered_map<LongGrams::History, std::uint64_t>, 2> counts_;
};

}  // namespace untwist
