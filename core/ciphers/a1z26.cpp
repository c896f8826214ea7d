// The `a1z26` code writes each letter as its number in the alphabet.

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>

#include "core/ciphers/transforms/each_message.hpp"
#include "core/recipe/registry.hpp"
#include "core/text/unicode.hpp"

namespace untwist::a1z26 {
namespace {

class Encoding final : public MessageParser {
  std::string_view parse(std::string_view& text, Buffer& out) const override {
    for (std::string_view gap; !text.empty(); text.remove_prefix(first_character(text).size())) {
      const std::string_view character = first_character(text);
      if (is_letter(text[0])) {
        out.append(std::exchange(gap, " "));
        out.append(std::to_string(to_lower(text[0]) - 'a' + 1));
      } else if (!unicode::is_punctuation_or_space(character)) {
        return "a1z26 has numbers only for the letters a to z";
      } else if (!gap.empty() && unicode::is_space(character)) {
        gap = " / ";
      }
    }
    return {};
  }
};

/// What may stand between two numbers, from the weakest separator to the strongest.
enum class Gap : std::uint8_t { dash, comma, space, spaced_dash, spaced_comma, spaces, slash };

/// Takes the characters before the next number off `text`.
Gap take_gap(std::string_view& text) {
  bool has_slash = false;
  bool has_dash = false;
  bool has_comma = false;
  std::size_t spaces = 0;
  for (; !text.empty(); text.remove_prefix(1)) {
    const char c = text[0];
    if (c != '/' && c != '-' && c != ',' && !is_white_space(c)) break;
    has_slash |= c == '/';
    has_dash |= c == '-';
    has_comma |= c == ',';
    spaces += is_white_space(c) ? 1 : 0;
  }
  if (has_slash) return Gap::slash;
  if (has_dash) return spaces == 0 ? Gap::dash : Gap::spaced_dash;
  if (has_comma) return spaces == 0 ? Gap::comma : Gap::spaced_comma;
  return spaces > 1 ? Gap::spaces : Gap::space;
}

/// The weakest separator in a message is the one between letters, unless it is a slash. All others
/// separate words.
Gap letter_gap(std::string_view text) {
  Gap weakest = Gap::spaces;
  for (take_gap(text); !take_while(text, is_digit).empty();) {
    const Gap gap = take_gap(text);
    if (!text.empty()) weakest = std::min(weakest, gap);
  }
  return weakest;
}

class Decoding final : public MessageParser {
  std::string_view parse(std::string_view& text, Buffer& out) const override {
    const Gap between_letters = letter_gap(text);
    for (take_gap(text); !text.empty();) {
      if (!is_digit(text[0]))
        return "a1z26 has only numbers, white space, dashes, commas and slashes";
      std::string_view rest = text;
      const std::uint64_t number = parse_unsigned(take_while(rest, is_digit)).value_or(0);
      if (number < 1 || number > 26) return "it starts a number that is not from 1 to 26";
      *out.extend(1) = static_cast<char>('A' + number - 1);
      text = rest;
      if (take_gap(text) > between_letters && !text.empty()) out.append(" ");
    }
    return {};
  }
};

}  // namespace

constinit const Cipher cipher{
    .name = "a1z26",
    .kind = CipherKind::letter_code,
    .summary = "writes A to Z as the numbers 1 to 26, with / between words",
    .parameters = {&parameter::unit},
    .parse_key = letter_code_key<Encoding, Decoding>,
    .layer_kind = LayerKind::code,
    .appearance = {"letters written as their numbers"},
    .make_plaintext = plaintext_in_capitals,
};

}  // namespace untwist::a1z26
