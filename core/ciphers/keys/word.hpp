// Keys that are a word, with c = sign * p + k for each of its symbols k in turn.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/recipe/cipher.hpp"

namespace untwist {

/// `word` less its spaces, unless they are symbols. If that takes a copy, it is made in `room`.
/// Throws `Failure` if nothing is left.
std::string_view without_spaces(std::string_view word, const Alphabet& alphabet, std::string& room);

/// The indices of the symbols of `word`, less any such spaces. Throws `Failure` if it has another
/// character; `allowed` then says what it may have.
Indices symbols_of_word(std::string_view word, const Alphabet& alphabet, std::string_view allowed);

/// Whether that would not throw.
bool is_word_of(std::string_view word, const Alphabet& alphabet);

/// What a key over `alphabet` may have, in words.
std::string allowed_symbols(const Alphabet& alphabet);

/// A word of `alphabet`, or else shifts as numbers. That may add to `warnings`.
Indices parse_shifts(const KeyOptions& options, const Alphabet& alphabet,
                     std::vector<KeyWarning>& warnings);

/// These three heed `--alphabet`, `--advance` and `--restart`. `sign` is 1 or -1.
Key parse_word_key(int sign, const KeyOptions& options, Direction direction);
std::unique_ptr<Rekeyer> word_rekeyer(int sign, const KeyOptions& options, Direction direction);
std::unique_ptr<Search> word_search(int sign, const SearchContext& context);

std::string random_word(const KeyDraw& draw);
/// For a cipher whose alphabet no language changes.
inline std::string random_latin_word(const KeyDraw& draw) {
  return random_word({draw.random, {}, draw.message_length, draw.word_length});
}

}  // namespace untwist
