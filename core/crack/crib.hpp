// Text that the plaintext is known to contain. Matching ignores case, accents, spaces and line
// ends.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/language/letter.hpp"
#include "core/text/text.hpp"
#include "core/text/unicode.hpp"

namespace untwist {

class Crib {
 public:
  explicit Crib(std::string text) : text_(std::move(text)) {}

  const std::string& text() const { return text_; }

  static bool is_space(char c) { return is_blank(c) || is_line_end(c); }

  static void skip_accents(std::string_view text, std::size_t& at) {
    while (at < text.size() && static_cast<std::uint8_t>(text[at]) >= 0x80 &&
           starts_with_accent(text.substr(at)))
      at += 2;
  }

  /// Returns the character at `at` in lower case and without accents, and advances `at` past the
  /// character and its accents.
  static char32_t take(std::string_view text, std::size_t& at) {
    const std::string_view character = first_character(text.substr(at));
    at += character.size();
    skip_accents(text, at);
    if (character.size() == 1) return static_cast<char32_t>(to_lower(character[0]));
    return unicode::lowercase(unicode::plain_letter(code_point(character)));
  }

  /// Returns the first matching substring of `plaintext`. `space` is the character that represents
  /// a space in `plaintext`.
  std::optional<std::string_view> find(std::string_view plaintext, char space = ' ') const {
    const auto skip_spaces = [space](std::string_view text, std::size_t& at) {
      while (at < text.size() && (is_space(text[at]) || text[at] == space)) ++at;
      return at < text.size();
    };
    std::size_t first = 0;
    if (!skip_spaces(text_, first)) return plaintext.substr(0, 0);
    for (std::size_t start = 0; start < plaintext.size(); ++start) {
      for (std::size_t at = start, wanted = first; take(plaintext, at) == take(text_, wanted);) {
        if (!skip_spaces(text_, wanted)) return plaintext.substr(start, at - start);
        if (!skip_spaces(plaintext, at)) break;
      }
    }
    return std::nullopt;
  }

 private:
  std::string text_;
};

}  // namespace untwist
