// Keys that are a repeating keyword. Each of its symbols k in turn encrypts as c = sign * p + k.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/recipe/cipher.hpp"

namespace untwist {

/// Returns `word` with its spaces removed, unless the alphabet includes the space. If a copy is
/// needed, it is stored in `storage`. Throws `Failure` if `word` has only spaces to remove.
std::string_view without_spaces(std::string_view word, const Alphabet& alphabet,
                                std::string& storage);

/// Returns the alphabet indices of the symbols of `word`, after applying `without_spaces`. Throws
/// `Failure` for a character outside the alphabet, and the message uses `allowed` to describe the
/// valid ones.
Indices symbols_of_word(std::string_view word, const Alphabet& alphabet, std::string_view allowed);

/// Whether every character of `word` is in the alphabet or is a space.
bool is_word_of(std::string_view word, const Alphabet& alphabet);

/// Describes the characters that a key over `alphabet` may contain, for use in error messages.
std::string allowed_symbols(const Alphabet& alphabet);

/// Parses the key as a word over `alphabet`, or failing that as a list of numeric shifts. A numeric
/// key may add to `warnings`.
Indices parse_shifts(const KeyOptions& options, const Alphabet& alphabet,
                     std::vector<KeyWarning>& warnings);

/// These three functions honor `--alphabet`, `--advance` and `--restart`. `sign` is 1 or -1.
Key parse_word_key(int sign, const KeyOptions& options, Direction direction);
std::unique_ptr<Rekeyer> word_rekeyer(int sign, const KeyOptions& options, Direction direction);
std::unique_ptr<Search> word_search(int sign, const SearchContext& context);

std::string random_word(const RandomKeyRequest& request);
/// Like `random_word`, for a cipher that uses the letters a to z whatever the language is.
inline std::string random_latin_word(const RandomKeyRequest& request) {
  return random_word({request.random, {}, request.message_length, request.word_length});
}

}  // namespace untwist
