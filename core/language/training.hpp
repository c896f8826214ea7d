// Derives a language model from sample text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/language/long_gram_counts.hpp"
#include "core/language/model.hpp"

namespace untwist {

class Training {
 public:
  static constexpr std::size_t kUsualLongGramBytes = 4 << 20;

  /// Throws `Failure` if a model cannot have these letters.
  explicit Training(const Alphabet& letters = Alphabet::latin());

  /// Goes on from the text before, so it makes no difference after which lines that is cut.
  void add(std::string_view text);

  /// The bytes of a `LanguageModel`: the spaced table, the unspaced, and the long grams.
  std::string tables(std::size_t long_gram_bytes = kUsualLongGramBytes) const;

 private:
  /// The text with its gaps, or without.
  struct Stream {
    bool spaced;
    std::vector<std::uint64_t> counts{};  ///< Shorter n-grams start with unknown symbols.
    LongGrams::History history = 0;
    std::uint64_t length = 0;
  };

  void count(Stream& stream, std::size_t symbol);

  Alphabet letters_;
  Quadgrams layout_;
  Stream spaced_{true};
  Stream unspaced_{false};
  LongGramCounts long_grams_;
  bool in_word_ = false;
};

}  // namespace untwist
