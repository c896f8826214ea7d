// Derives the table of long grams from sample text.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <unordered_map>

#include "core/language/model.hpp"

namespace untwist {

class LongGramCounts {
 public:
  /// `symbols` are the model's, with gaps if they are `spaced`.
  void add(std::span<const std::uint8_t> symbols, bool spaced);

  /// As `LongGrams` reads it, to go with the quadgrams of `model`. It has at most 4 MiB.
  std::string table(const LanguageModel& model) const;

 private:
  /// Of the runs of six, without gaps and with.
  std::array<std::unordered_map<LongGrams::History, std::uint64_t>, 2> counts_;
};

}  // namespace untwist
