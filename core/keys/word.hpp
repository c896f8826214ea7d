// Keys that are a word, with c = sign * p + k for each of its symbols k in turn.
#pragma once

#include <memory>
#include <string>

#include "core/cipher.hpp"

namespace untwist {

/// These two heed `--alphabet`, `--advance` and `--restart`. `sign` is 1 or -1.
Key parse_word_key(int sign, const KeyOptions& options, Direction direction);
std::unique_ptr<Search> word_search(int sign, const SearchContext& context);

std::string random_word(const KeyDraw& draw);

}  // namespace untwist
