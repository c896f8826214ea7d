#include "core/text/text.hpp"

#include <fmt/core.h>

#include <simdjson.h>
#include <utf8.h>
#include <utf8proc.h>
#include <algorithm>
#include <charconv>

namespace untwist {

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    pieces.push_back(text.substr(0, text.find(separator)));
    text.remove_prefix(std::min(text.size(), pieces.back().size() + 1));
  }
  return pieces;
}

std::string_view first_lines(std::string_view text, std::size_t count) {
  std::size_t size = 0;
  for (; count > 0; --count) size = text.find('\n', size) + 1;
  return text.substr(0, size);
}

bool have_same_letters(std::string_view one, std::string_view other) {
  const auto letters = [](std::string_view text) {
    std::string kept;
    for (const char c : text) {
      if (is_alphanumeric(c) || static_cast<std::uint8_t>(c) > 0x7F) kept += to_lower(c);
    }
    return kept;
  };
  return letters(one) == letters(other);
}

std::string joined_list(std::span<const std::string_view> words, std::string_view conjunction) {
  std::string row;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0) row += i + 1 < words.size() ? ", " : fmt::format(" {} ", conjunction);
    row += words[i];
  }
  return row;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::optional<std::uint64_t> parse_unsigned(std::string_view text) {
  std::uint64_t value = 0;
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, value);
  if (result.ec != std::errc{} || result.ptr != end) return std::nullopt;
  return value;
}

std::size_t utf8_length(std::string_view text) {
  utf8proc_int32_t code = 0;
  const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       std::ssize(text), &code);
  return std::max<utf8proc_ssize_t>(length, 0);
}

bool is_utf8(std::string_view text) { return is_ascii(text) || simdjson::validate_utf8(text); }

bool is_text(std::string_view bytes) {
  const auto is_control = [](char c) {
    return static_cast<std::uint8_t>(c) < ' ' && !is_white_space(c) && c != '\x1B';
  };
  std::uint8_t controls = 0;  // Without an early exit, the compiler vectorizes the loop.
  for (const char c : bytes) controls |= is_control(c) ? 1 : 0;
  return controls == 0 && is_utf8(bytes);
}

std::string_view whole_characters(std::string_view text) {
  for (std::size_t back = 1; back <= std::min<std::size_t>(text.size(), 3); ++back) {
    if (!is_continuation(text[text.size() - back])) return text.substr(0, text.size() - back);
  }
  return text;
}

char32_t code_point(std::string_view character) {
  return character.size() == 1 ? static_cast<std::uint8_t>(character[0])
                               : utf8::unchecked::peek_next(character.begin());
}

std::u32string code_points(std::string_view text) {
  std::u32string codes;
  for (; !text.empty(); text.remove_prefix(first_character(text).size()))
    codes += utf8_length(text) == 0 ? U'\uFFFD' : code_point(first_character(text));
  return codes;
}

bool starts_with_unicode_control(std::string_view text) {
  if ((text[0] != '\xC2' && text[0] != '\xE2') || utf8_length(text) == 0) return false;
  const char32_t code = code_point(first_character(text));
  return code < 0xA0 || (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

std::string escaped(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    result += take_while(text, is_printable);
    if (text.empty()) break;
    std::size_t length = utf8_length(text);
    if (length > 1 && !starts_with_unicode_control(text)) {
      result += text.substr(0, length);
    } else if (const auto named = std::string_view("\t\n\r").find(text[0]); named < 3) {
      result += {'\\', "tnr"[named]};
    } else {
      result += fmt::format("\\x{:02x}", static_cast<std::uint8_t>(text[0]));
      length = 1;
    }
    text.remove_prefix(length);
  }
  return result;
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t kShown = 40;
  std::size_t end = 0;
  while (end < text.size() && end < kShown) end += first_character(text.substr(end)).size();
  return fmt::format("'{}{}'", escaped(text.substr(0, end)), end < text.size() ? "..." : "");
}

std::string character_at(std::string_view text, std::size_t at) {
  return excerpt(at < text.size() ? first_character(text.substr(at)) : "");
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace untwist
