// What Unicode says of a character: its kind, its case and its accents.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace untwist::unicode {

std::string utf8(char32_t code);

bool is_letter(char32_t code);
/// The same for one character in UTF-8. A stray byte is none.
bool is_letter(std::string_view character);
/// An accent or the like, which combines with the character before it.
bool is_mark(char32_t code);

// These two give the character itself if it has no such form.
char32_t small(char32_t code);
char32_t capital(char32_t code);

/// The one character that `text`, which is a character and marks, stands for.
std::optional<char32_t> composed(std::string_view text);
/// The other way. A character without accents gives itself.
std::u32string decomposed(char32_t code);

/// The letter under the accents, in the same case. A ligature gives its first, so ß gives s.
char32_t plain_letter(char32_t code);

}  // namespace untwist::unicode
