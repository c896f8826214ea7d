// The files of data/ that are part of the program. They cost nothing until they are touched.
#pragma once

#include <string_view>

namespace untwist::embedded {

/// data/models/en.model.
std::string_view english_model();

/// data/words.txt: a word and its count on each line, commonest first.
std::string_view word_counts();

}  // namespace untwist::embedded
