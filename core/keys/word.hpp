// Keys that are a word, with c = sign * p + k for each of its symbols k in turn.
#pragma once

#include <memory>
#include <string>

#include "core/cipher.hpp"

namespace untwist {

/// `word` less its spaces, unless they are symbols. If that takes a copy, it is made in `room`.
/// Throws `Failure` if nothing is left.
std::string_view without_spaces(std::string_view word, const Alphabet& alphabet, std::string& room);

/// These three heed `--alphabet`, `--advance` and `--restart`. `sign` is 1 or -1. A key that is no
/// word of the alphabet may be its shifts, as numbers.
Key parse_word_key(int sign, const KeyOptions& options, Direction direction);
std::unique_ptr<Rekeyer> word_rekeyer(int sign, const KeyOptions& options, Direction direction);
std::unique_ptr<Search> word_search(int sign, const SearchContext& context);

std::string random_word(const KeyDraw& draw);

}  // namespace untwist
