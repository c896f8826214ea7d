#include "core/language/letter.hpp"

#include <algorithm>

#include "core/text/unicode.hpp"

namespace untwist {

bool starts_with_accent(std::string_view text) {
  return (text.starts_with('\xCC') || text.starts_with('\xCD')) && utf8_length(text) == 2 &&
         code_point(text.substr(0, 2)) < 0x370;
}

Letter wide_letter_at(const Alphabet& letters, std::string_view text, std::size_t offset) {
  text.remove_prefix(offset);
  Letter letter{letters.at(text, 0)};
  if (!letter.is_symbol()) {
    const std::string_view first = first_character(text);
    if (first.size() == 1) return letter;
    const Character plain = letters.at(unicode::utf8(unicode::plain_letter(code_point(first))), 0);
    if (!plain.is_symbol()) return letter;
    letter = {{plain.index, first.size(), plain.capital}, true};
  }
  while (starts_with_accent(text.substr(letter.size)) &&
         !letters.at(text, letter.size).is_symbol()) {
    letter.size += 2;
    letter.accented = true;
  }
  return letter;
}

void Coverage::add(const Alphabet& letters, std::string_view text) {
  while (!text.empty()) {
    const Letter letter = letter_at(letters, text, 0);
    const std::string_view first = first_character(text);
    known += letter.is_symbol() ? 1 : 0;
    lacking += !letter.is_symbol() && unicode::is_letter(first) ? 1 : 0;
    text.remove_prefix(std::max(letter.size, first.size()));
  }
}

}  // namespace untwist
