#include "core/coverage.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"

namespace untwist {
namespace {

/// By its block of Unicode, which is near enough to tell a script from signs and pictures.
bool is_foreign_letter(char32_t code) {
  if (code == U'×' || code == U'÷') return false;
  return (code >= 0xC0 && code < 0x2000) || (code >= 0x3040 && code < 0xD800);
}

int ascii_letters_in(const Alphabet& alphabet) {
  int count = 0;
  for (char c = 'A'; c <= 'z'; ++c) count += is_letter(c) && alphabet.number(c) >= 0 ? 1 : 0;
  return count;
}

}  // namespace

std::optional<std::string> lacking_case(const Alphabet& alphabet, std::string_view text) {
  if (alphabet.folds_case()) return std::nullopt;
  for (const char c : text) {
    if (alphabet.number(c) >= 0 || alphabet.number(is_upper(c) ? to_lower(c) : to_upper(c)) < 0)
      continue;
    return fmt::format(
        "'{}' passes unchanged, since the alphabet has it only in the other case; case is ignored "
        "only by an alphabet that is all letters, none of them twice",
        c);
  }
  return std::nullopt;
}

std::optional<std::string> lacking_letters(const Alphabet& alphabet, std::string_view text) {
  const int letters = ascii_letters_in(alphabet);
  char all_bits = 0;
  for (const char c : text) all_bits = static_cast<char>(all_bits | c);
  if (letters == 0 || (letters == 2 * 26 && (all_bits & 0x80) == 0)) return std::nullopt;

  std::size_t known = 0;
  std::size_t lacking = 0;
  std::string_view example;
  for (std::size_t at = 0, length = 0; at < text.size(); at += std::max<std::size_t>(length, 1)) {
    const char c = text[at];
    length = utf8_length(text.substr(at));
    const std::string_view character = text.substr(at, length);
    if (length > 1 ? !is_foreign_letter(code_point(character)) : !is_letter(c)) continue;
    if (alphabet.at(text, at).is_symbol()) {
      ++known;
    } else if (lacking++ == 0) {
      example = character;
    }
  }
  if (lacking <= known) return std::nullopt;
  return fmt::format(
      "most letters of the first lines, such as '{}', are outside the alphabet and pass unchanged",
      example);
}

}  // namespace untwist
