// Small helpers for ASCII and UTF-8 text, independent of the locale.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace untwist {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
constexpr bool is_line_end(char c) { return c == '\n' || c == '\r'; }
constexpr bool is_white_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_letter(char c) { return is_lower(c) || is_upper(c); }
constexpr bool is_alphanumeric(char c) { return is_letter(c) || is_digit(c); }
constexpr bool is_printable(char c) { return c >= ' ' && c <= '~'; }
constexpr char to_lower(char c) { return is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c; }
constexpr char to_upper(char c) { return is_lower(c) ? static_cast<char>(c - 'a' + 'A') : c; }
constexpr bool is_hex_digit(char c) {
  return is_digit(c) || (to_lower(c) >= 'a' && to_lower(c) <= 'f');
}

/// Returns the two lower-case hexadecimal digits of `byte`.
constexpr std::array<char, 2> hex_digits(char byte) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  const auto value = static_cast<std::uint8_t>(byte);
  return {kDigits[value / 16], kDigits[value % 16]};
}

/// Whether `c` is a UTF-8 continuation byte.
constexpr bool is_continuation(char c) { return (static_cast<std::uint8_t>(c) & 0xC0) == 0x80; }

constexpr std::string_view trim_front(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  return text;
}

constexpr std::string_view trim(std::string_view text) {
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return trim_front(text);
}

/// A quick test that `text` starts and ends with a visible character, and so needs no trimming.
constexpr bool is_trimmed(std::string_view text) {
  const auto visible = [](char c) { return static_cast<std::uint8_t>(c) > ' '; };
  return !text.empty() && visible(text.front()) && visible(text.back());
}

/// Whether `line` is empty, or spaces and tabs only.
constexpr bool is_blank(std::string_view line) { return trim_front(line).empty(); }

/// Returns `line` without any byte-order marks at its start.
constexpr std::string_view without_bom(std::string_view line) {
  while (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
  return line;
}

constexpr bool is_ascii(std::string_view text) {
  std::uint8_t seen = 0;
  for (const char c : text) seen |= static_cast<std::uint8_t>(c);
  return seen < 0x80;
}

/// The number of characters in `text`, if it is UTF-8.
constexpr std::size_t count_characters(std::string_view text) {
  return text.size() - std::ranges::count_if(text, is_continuation);
}

/// Removes the characters that meet `condition` from the front of `text`, and returns them.
constexpr std::string_view take_while(std::string_view& text, auto condition) {
  const std::string_view taken(text.begin(), std::ranges::find_if_not(text, condition));
  text.remove_prefix(taken.size());
  return taken;
}

/// Splits `text` at each separator. A trailing separator does not produce an empty last piece.
std::vector<std::string_view> split(std::string_view text, char separator);
inline std::vector<std::string_view> split_lines(std::string_view text) {
  return split(text, '\n');
}

/// The first `count` lines of `text`, with their LFs. `text` must have at least that many lines.
std::string_view first_lines(std::string_view text, std::size_t count);

/// Whether the two texts are equal, ignoring ASCII case and any ASCII characters that are not
/// letters or digits.
bool have_same_letters(std::string_view one, std::string_view other);

/// Joins the words into an English list, such as "a, b or c" for the `conjunction` "or".
std::string joined_list(std::span<const std::string_view> words, std::string_view conjunction);

/// `text` with every `from` in it replaced by `to`.
std::string replaced(std::string text, std::string_view from, std::string_view to);

/// The value of `text` if it consists only of decimal digits and fits in 64 bits.
std::optional<std::uint64_t> parse_unsigned(std::string_view text);

/// Parses a list of numbers separated by commas or spaces. Returns nullopt if `parse` rejects any
/// item.
template <typename Parse>
auto parse_numbers(std::string_view text, Parse parse) {
  std::optional numbers = std::vector<typename decltype(parse(text))::value_type>();
  const bool has_commas = text.find(',') != std::string_view::npos;
  for (const std::string_view piece : split(text, has_commas ? ',' : ' ')) {
    if (piece.empty() && !has_commas) continue;
    const auto number = parse(trim(piece));
    if (!number) return decltype(numbers)();
    numbers->push_back(*number);
  }
  return numbers;
}

/// The length of the well-formed UTF-8 character that `text` starts with, or 0.
std::size_t utf8_length(std::string_view text);

/// Whether all of `text` is well-formed UTF-8.
bool is_utf8(std::string_view text);

/// Whether `bytes` are UTF-8 without control characters, apart from white space and the escape
/// character of terminal colours.
bool is_text(std::string_view bytes);

/// Returns `text` without its last character, which may be incomplete. Only a last character of
/// four bytes is kept.
std::string_view whole_characters(std::string_view text);

/// The code point of one well-formed UTF-8 character. For a single invalid byte, returns the value
/// of the byte.
char32_t code_point(std::string_view character);

/// The first character of `text`, or the first byte if that is not valid UTF-8. `text` must not be
/// empty.
inline std::string_view first_character(std::string_view text) {
  return text.substr(0, static_cast<std::uint8_t>(text[0]) < 0x80
                            ? 1
                            : std::max<std::size_t>(utf8_length(text), 1));
}

/// The code point of each character, with U+FFFD for each invalid byte.
std::u32string code_points(std::string_view text);

/// Whether `text` starts with a character beyond ASCII that controls a terminal, ends a line, or
/// overrides the direction of the text after it.
bool starts_with_unicode_control(std::string_view text);

/// `text` with control characters and invalid UTF-8 escaped, so that it prints safely on one line.
std::string escaped(std::string_view text);

/// The start of `text`, escaped and in quotes, for a message.
std::string excerpt(std::string_view text);

/// The whole character at byte `at` of `text`, as `excerpt` shows it.
std::string character_at(std::string_view text, std::size_t at);

/// Formats `count` and `noun`, with a plural s unless `count` is 1.
std::string counted(std::uint64_t count, std::string_view noun);

}  // namespace untwist
