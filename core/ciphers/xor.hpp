// Declarations shared by `xor` and its key search. The namespace has another name, because `xor` is
// a keyword.

#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/crack/framing.hpp"

namespace untwist::repeating_xor {

/// Returns `bytes` in the hexadecimal syntax of `--key`.
std::string in_hex(std::string_view bytes);

/// Returns the shortest key that repeats to `bytes`, with its cost. It is written as text if it
/// looks like a password.
FoundKey found_key(std::string_view bytes);

/// Returns the bytes of `messages` that each position of a key of `length` applies to.
std::vector<std::string> columns_of(const std::vector<std::string_view>& messages,
                                    std::size_t length);

/// Finds the key of a text in a language.
std::unique_ptr<Search> search(const SearchContext& context);

/// Finds the key of a text that is still under a cipher on letters.
std::unique_ptr<Search> outer_search(const SearchContext& context);

/// Finds the keys that give the header or the characters of some code.
std::vector<FoundKey> keys_around_code(const SearchContext& context, const Node& node);

// These two return the keys of one byte that may give the output of a code, or text.
std::string single_bytes_around_code(std::string_view bytes);
std::string single_bytes_for_text(std::string_view bytes);

}  // namespace untwist::repeating_xor
