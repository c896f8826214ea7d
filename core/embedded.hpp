// The files of data/ that are part of the program. They cost nothing until they are touched.
#pragma once

#include <array>
#include <string_view>

namespace untwist::embedded {

struct Model {
  std::string_view code;
  std::string_view language;
  std::string_view file;
};

/// data/models/, with English first.
std::array<Model, 6> models();

/// data/words.txt: a word and its count on each line, commonest first.
std::string_view word_counts();

}  // namespace untwist::embedded
