// Derives the English model and the word list from sample text.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/language/english.hpp"

namespace untwist {

class Training {
 public:
  void add(std::string_view text);

  /// The bytes of an `English`: the spaced table, then the unspaced.
  std::string tables() const;

  /// Lines of `word count` for the commonest `most` words.
  std::string word_counts(std::size_t most) const;

 private:
  /// Indexed as `Quadgrams`, where shorter n-grams start with `kUnknown`.
  std::vector<std::uint64_t> spaced_ = std::vector<std::uint64_t>(Quadgrams::kSize);
  std::vector<std::uint64_t> unspaced_ = spaced_;
  std::unordered_map<std::string, std::uint64_t> words_;
};

}  // namespace untwist
