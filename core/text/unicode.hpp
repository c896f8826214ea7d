// Unicode character properties: category, case mapping and accents.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace untwist::unicode {

std::string utf8(char32_t code);

bool is_letter(char32_t code);
/// The overload for one UTF-8 character. An invalid byte is not a letter.
bool is_letter(std::string_view character);
/// Whether `code` is a combining mark, such as an accent, which attaches to the preceding
/// character.
bool is_mark(char32_t code);

// These two functions take one UTF-8 character. Every ASCII character other than a letter or a
// digit counts as punctuation or as a space.
bool is_punctuation_or_space(std::string_view character);
bool is_space(std::string_view character);

// `lowercase` converts to lower case, and `uppercase` to upper case. Each returns `code` unchanged
// if it has no such form.
char32_t lowercase(char32_t code);
char32_t uppercase(char32_t code);

/// Returns the precomposed character for `text`, which is a base character followed by combining
/// marks, or nullopt if there is none.
std::optional<char32_t> composed(std::string_view text);
/// The inverse of `composed`. A character without accents is returned unchanged.
std::u32string decomposed(char32_t code);

/// Returns the base letter without accents, in the same case. A ligature gives its first letter, so
/// ß gives s.
char32_t plain_letter(char32_t code);

}  // namespace untwist::unicode
