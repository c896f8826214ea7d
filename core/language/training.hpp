// Derives a language model and the word list from sample text.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/language/long_gram_counts.hpp"
#include "core/language/model.hpp"

namespace untwist {

class Training {
 public:
  explicit Training(const Alphabet& letters = Alphabet::latin())
      : letters_(letters), layout_(letters.size()) {}

  void add(std::string_view text);

  /// The bytes of a `LanguageModel`: the spaced table, the unspaced, and the long grams.
  std::string tables() const;

  /// Lines of `word count` for the commonest `most` words.
  std::string word_counts(std::size_t most) const;

 private:
  Alphabet letters_;
  Quadgrams layout_;
  /// Shorter n-grams start with unknown symbols.
  std::vector<std::uint64_t> spaced_ = std::vector<std::uint64_t>(layout_.size());
  std::vector<std::uint64_t> unspaced_ = spaced_;
  LongGramCounts long_grams_;
  std::unordered_map<std::string, std::uint64_t> words_;
};

}  // namespace untwist
