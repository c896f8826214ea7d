// The files from data/ that are embedded in the program. They are not paged in until they are read.
#pragma once

#include <array>
#include <string_view>

namespace untwist::embedded {

struct Model {
  std::string_view code;
  std::string_view language;
  std::string_view file;
  std::string_view full_alphabet{};  ///< See `LanguageName`.
};

/// The files in data/models/, with English first.
std::array<Model, 6> models();

/// The contents of data/words.txt: one word and its count per line, most frequent first.
std::string_view word_counts();

/// The contents of data/keywords.txt: one lower-case word per line, most common first.
std::string_view keywords();

}  // namespace untwist::embedded
