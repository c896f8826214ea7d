#include "core/text/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <utility>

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
      if (is_letter(c) || is_digit(c) || static_cast<std::uint8_t>(c) > 0x7F) kept += to_lower(c);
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

std::string with_lf_endings(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  for (bool after_cr = false; const char c : text) {
    if (!std::exchange(after_cr, c == '\r') || c != '\n') result += c == '\r' ? '\n' : c;
  }
  return result;
}

std::optional<std::uint64_t> parse_unsigned(std::string_view text) {
  std::uint64_t value = 0;
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, value);
  if (result.ec != std::errc{} || result.ptr != end) return std::nullopt;
  return value;
}

std::size_t utf8_length(std::string_view text) {
  if (text.empty()) return 0;
  const auto lead = static_cast<std::uint8_t>(text[0]);
  if (lead < 0x80) return 1;
  const std::size_t length = 2 + (lead >= 0xE0 ? 1 : 0) + (lead >= 0xF0 ? 1 : 0);
  if (lead < 0xC2 || lead > 0xF4 || text.size() < length) return 0;
  if (!std::ranges::all_of(text.substr(1, length - 1), is_continuation)) return 0;

  const auto second = static_cast<std::uint8_t>(text[1]);
  const bool overlong = (lead == 0xE0 && second < 0xA0) || (lead == 0xF0 && second < 0x90);
  const bool surrogate = lead == 0xED && second > 0x9F;
  const bool too_high = lead == 0xF4 && second > 0x8F;
  return overlong || surrogate || too_high ? 0 : length;
}

bool is_utf8(std::string_view text) {
  constexpr std::size_t kWord = 8;
  while (!text.empty()) {
    std::uint64_t word = UINT64_MAX;
    if (text.size() >= kWord) std::memcpy(&word, text.data(), kWord);
    const std::size_t length = (word & 0x8080808080808080) == 0 ? kWord : utf8_length(text);
    if (length == 0) return false;
    text.remove_prefix(length);
  }
  return true;
}

bool is_text(std::string_view bytes) {
  const auto is_control = [](char c) {
    return static_cast<std::uint8_t>(c) < ' ' && !is_white_space(c) && c != '\x1B';
  };
  std::uint8_t controls = 0;  // Without an early exit, the compiler vectorizes the loop.
  for (const char c : bytes) controls |= is_control(c) ? 1 : 0;
  return controls == 0 && (is_ascii(bytes) || is_utf8(bytes));
}

std::string_view whole_characters(std::string_view text) {
  for (std::size_t back = 1; back <= std::min<std::size_t>(text.size(), 3); ++back) {
    if (!is_continuation(text[text.size() - back])) return text.substr(0, text.size() - back);
  }
  return text;
}

char32_t code_point(std::string_view character) {
  char32_t code = static_cast<std::uint8_t>(character[0]);
  if (character.size() > 1) code &= 0x7F >> character.size();
  for (const char c : character.substr(1)) code = code << 6 | (c & 0x3F);
  return code;
}

std::u32string code_points(std::string_view text) {
  std::u32string codes;
  for (; !text.empty(); text.remove_prefix(first_character(text).size()))
    codes += utf8_length(text) == 0 ? U'\uFFFD' : code_point(first_character(text));
  return codes;
}

std::string escaped(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    std::size_t length = utf8_length(text);
    const bool c1_control = length == 2 && text < "\xC2\xA0";
    if (is_printable(text[0]) || (length > 1 && !c1_control)) {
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
