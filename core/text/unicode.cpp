#include "core/text/unicode.hpp"

#include <utf8proc.h>

#include <array>
#include <cstdint>

#include "core/text/text.hpp"

namespace untwist::unicode {
namespace {

/// Large enough for the decomposition of any single character.
using Codes = std::array<utf8proc_int32_t, 24>;

utf8proc_int32_t number(char32_t code) { return static_cast<utf8proc_int32_t>(code); }

bool is_within(char32_t code, utf8proc_category_t first, utf8proc_category_t last) {
  const utf8proc_category_t category = utf8proc_category(number(code));
  return category >= first && category <= last;
}

std::u32string spelled_out(char32_t code, int options) {
  Codes codes{};
  const auto count = utf8proc_decompose_char(number(code), codes.data(), codes.size(),
                                             static_cast<utf8proc_option_t>(options), nullptr);
  if (count < 1 || count > std::ssize(codes)) return {code};
  return {codes.begin(), codes.begin() + count};
}

}  // namespace

std::string utf8(char32_t code) {
  std::array<std::uint8_t, 4> bytes{};
  return {bytes.begin(), bytes.begin() + utf8proc_encode_char(number(code), bytes.data())};
}

bool is_letter(char32_t code) {
  return is_within(code, UTF8PROC_CATEGORY_LU, UTF8PROC_CATEGORY_LO);
}

bool is_letter(std::string_view character) {
  return character.size() == 1 ? untwist::is_letter(character[0])
                               : is_letter(code_point(character));
}

bool is_mark(char32_t code) { return is_within(code, UTF8PROC_CATEGORY_MN, UTF8PROC_CATEGORY_ME); }

bool is_punctuation_or_space(std::string_view character) {
  if (character.size() == 1)
    return is_ascii(character) && !is_letter(character) && !is_digit(character[0]);
  const char32_t code = code_point(character);
  return is_within(code, UTF8PROC_CATEGORY_PC, UTF8PROC_CATEGORY_PO) ||
         is_within(code, UTF8PROC_CATEGORY_ZS, UTF8PROC_CATEGORY_ZP);
}

bool is_space(std::string_view character) {
  if (character.size() == 1) return is_white_space(character[0]);
  return is_within(code_point(character), UTF8PROC_CATEGORY_ZS, UTF8PROC_CATEGORY_ZP);
}

char32_t lowercase(char32_t code) { return utf8proc_tolower(number(code)); }
char32_t uppercase(char32_t code) { return utf8proc_toupper(number(code)); }

std::optional<char32_t> composed(std::string_view text) {
  constexpr auto kOptions = static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_STABLE);
  Codes codes{};
  const auto count = utf8proc_decompose(reinterpret_cast<const std::uint8_t*>(text.data()),
                                        std::ssize(text), codes.data(), codes.size(), kOptions);
  if (count < 1 || count > std::ssize(codes)) return std::nullopt;
  if (utf8proc_normalize_utf32(codes.data(), count, kOptions) != 1) return std::nullopt;
  return codes[0];
}

std::u32string decomposed(char32_t code) { return spelled_out(code, UTF8PROC_DECOMPOSE); }

char32_t plain_letter(char32_t code) {
  // Unicode treats these as separate letters, and gives them no decomposition.
  constexpr std::u32string_view kJoined = U"æđıłøœ";
  constexpr std::u32string_view kPlain = U"adiloo";
  if (!is_letter(code)) return code;
  char32_t plain = spelled_out(code, UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD)[0];
  if (const std::size_t at = kJoined.find(plain); at < kJoined.size()) plain = kPlain[at];
  return lowercase(code) == code ? plain : uppercase(plain);
}

}  // namespace untwist::unicode
