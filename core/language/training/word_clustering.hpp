// Sorts the words of a text into classes, and builds the table that `WordClasses` reads.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/language/lexicon.hpp"

namespace untwist {

struct Clustering {
  /// The words that are not in class 0, with their classes.
  std::vector<std::pair<Lexicon::Hash, std::uint8_t>> classes{};
  std::string table;
};

/// Uses as many classes as fit in a table of `table_bytes`, up to 128. Rare words are in class 0.
Clustering cluster_words(std::span<const Lexicon::Hash> text, std::size_t table_bytes);

}  // namespace untwist
