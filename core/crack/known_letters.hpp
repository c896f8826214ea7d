// The letters that the user knows some symbols of the ciphertext to stand for.

#pragma once

#include <map>
#include <string>
#include <string_view>

namespace untwist {

/// Maps each symbol to one character of the plaintext.
using KnownLetters = std::map<std::string, std::string, std::less<>>;

/// Parses entries such as `P=y,Q=e`. Throws `Failure` if one is malformed or contradicts another.
KnownLetters parse_known_letters(std::string_view text);

}  // namespace untwist
