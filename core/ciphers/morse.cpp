// The `morse` encoding writes each character as dots and dashes.

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <utility>

#include "core/ciphers/morse_gaps.hpp"
#include "core/ciphers/transforms/each_message.hpp"
#include "core/recipe/registry.hpp"

namespace untwist::morse {
namespace {

/// The codes from ITU-R M.1677, plus the customary ones for ! & ; _ $ and four accented letters.
constexpr auto kSigns = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"É", "..-.."},   {"Ä", ".-.-"},   {"Ö", "---."},   {"Ü", "..--"},    {"Ñ", "--.--"},
    {"A", ".-"},      {"B", "-..."},   {"C", "-.-."},   {"D", "-.."},     {"E", "."},
    {"F", "..-."},    {"G", "--."},    {"H", "...."},   {"I", ".."},      {"J", ".---"},
    {"K", "-.-"},     {"L", ".-.."},   {"M", "--"},     {"N", "-."},      {"O", "---"},
    {"P", ".--."},    {"Q", "--.-"},   {"R", ".-."},    {"S", "..."},     {"T", "-"},
    {"U", "..-"},     {"V", "...-"},   {"W", ".--"},    {"X", "-..-"},    {"Y", "-.--"},
    {"Z", "--.."},    {"0", "-----"},  {"1", ".----"},  {"2", "..---"},   {"3", "...--"},
    {"4", "....-"},   {"5", "....."},  {"6", "-...."},  {"7", "--..."},   {"8", "---.."},
    {"9", "----."},   {".", ".-.-.-"}, {",", "--..--"}, {":", "---..."},  {"?", "..--.."},
    {"'", ".----."},  {"-", "-....-"}, {"/", "-..-."},  {"(", "-.--."},   {")", "-.--.-"},
    {"\"", ".-..-."}, {"=", "-...-"},  {"+", ".-.-."},  {"@", ".--.-."},  {"!", "-.-.--"},
    {"&", ".-..."},   {";", "-.-.-."}, {"_", "..--.-"}, {"$", "...-..-"},
});
/// The letters with which `kSigns` starts.
constexpr std::string_view kAccented = "éäöüñ";
constexpr std::size_t kLongestSign = 7;

constexpr auto kSignOfAscii = [] {
  std::array<std::string_view, 256> signs;
  signs.fill("");
  for (const auto& [character, sign] : kSigns) {
    if (character.size() == 1) signs[character[0]] = signs[to_lower(character[0])] = sign;
  }
  return signs;
}();

/// The decoding table. A code's index is a 1 bit followed by one bit for each dot (0) or dash (1).
/// Unassigned codes map to an empty string.
constexpr auto kCharacterOf = [] {
  std::array<std::string_view, 2 << kLongestSign> characters;
  characters.fill("");
  for (const auto& [character, sign] : kSigns) {
    std::size_t number = 1;
    for (const char mark : sign) number = 2 * number + (mark == '-' ? 1 : 0);
    characters[number] = character;
  }
  return characters;
}();

/// Decodes text in which single spaces separate the codes of ASCII characters and the slashes. For
/// any other text it appends nothing and returns false. The lengths of the codes are unpredictable,
/// so the loop does the same for every byte, and has no branch.
bool decode_fast(std::string_view text, Buffer& out) {
  // A code is read as a number in base 4, without any digit 0.
  constexpr std::uint32_t kCodes = 1 << 2 * kLongestSign;
  static constexpr auto kDigitOf = [] {
    std::array<std::uint16_t, 256> digits{};
    digits.fill(kCodes);
    digits[' '] = 0;
    digits['.'] = 1;
    digits['-'] = 2;
    digits['/'] = 3;
    return digits;
  }();
  static constexpr auto kAsciiOf = [] {
    std::array<char, kCodes> characters{};
    characters[kDigitOf['/']] = ' ';
    for (const auto& [character, sign] : kSigns) {
      std::size_t code = 0;
      for (const char mark : sign) code = 4 * code + kDigitOf[mark];
      if (character.size() == 1) characters[code] = character[0];
    }
    return characters;
  }();
  char* const start = out.room(text.size() + 1);
  char* to = start;
  std::uint32_t code = 0;
  std::uint32_t any_bits = 0;
  for (const char c : text) {
    const std::uint32_t digit = kDigitOf[static_cast<std::uint8_t>(c)];
    const std::uint32_t goes_on = digit != 0 ? 1 : 0;
    *to = kAsciiOf[code % kCodes];
    to += 1 - goes_on;
    any_bits |= code = (4 * code + digit) & -goes_on;
  }
  *to++ = kAsciiOf[code % kCodes];
  // A slash by itself is no gap between words.
  if (any_bits >= kCodes || text == "/" || std::memchr(start, '\0', to - start) != nullptr)
    return false;
  out.resize(to - out.data());
  return true;
}

/// Returns the ASCII form of a typographic dot, dash or space. Other characters are unchanged.
std::string_view ascii_form(std::string_view character) {
  const auto is_in = [code = code_point(character)](std::u32string_view set) {
    return set.find(code) != std::u32string_view::npos;
  };
  if (character.size() == 1) return character;
  if (is_in(U"·•∙⋅")) return ".";
  if (is_in(U"−–—‐‑‒")) return "-";
  if (is_in(U"\u00A0\u2009\u202F")) return " ";
  return is_in(U"…") ? "..." : character;
}

std::string in_ascii(std::string_view text) {
  std::string ascii;
  for (; !text.empty(); text.remove_prefix(first_character(text).size()))
    ascii += ascii_form(first_character(text));
  return ascii;
}

/// Word processors and phones replace two hyphens with one long dash, and leave a single one alone.
bool looks_autocorrected(std::string_view text) {
  const auto has = [text](std::string_view part) { return text.find(part) < text.size(); };
  return (has("—") || has("–")) && has("-") && !has("--") && !has("·") && !has("•") && !has("−");
}

class Encoding final : public MessageParser {
  std::string_view parse(std::string_view& text, Buffer& out) const override {
    std::string_view gap;
    for (std::size_t at = 0; at < text.size();) {
      if (is_white_space(text[at])) {
        if (!gap.empty()) gap = " / ";
        ++at;
        continue;
      }
      const Character letter = accented_.wide().at(text, at);
      const std::string_view sign = letter.is_symbol()
                                        ? kSigns[letter.index].second
                                        : kSignOfAscii[static_cast<std::uint8_t>(text[at])];
      if (sign.empty()) {
        text.remove_prefix(at);
        return "it has no Morse code";
      }
      out.append(std::exchange(gap, " "));
      out.append(sign);
      at += letter.size;
    }
    return {};
  }

  Alphabet accented_{kAccented};
};

class Decoding final : public EachMessage {
 public:
  std::string why_bad(const Message& message) const override {
    if (looks_autocorrected(message.text))
      return "the message has both hyphens and long dashes, so a long dash may stand for two "
             "hyphens; write every dash as one hyphen";
    const std::string text = in_ascii(message.text);
    Buffer ignored;
    const std::size_t start = read(text, ignored);
    const std::size_t end = std::min(text.find_first_not_of(".-_", start), text.size());
    std::size_t index = 0;  // Of the character in the original message.
    std::string_view rest = message.text;
    for (std::size_t at = 0; at < start; ++index, rest.remove_prefix(first_character(rest).size()))
      at += ascii_form(first_character(rest)).size();
    if (end == start)
      return invalid_character(index, first_character(rest),
                               "morse has only dots, dashes, / and white space");
    return fmt::format("{}, at character {} of the message, is not valid Morse code",
                       excerpt(text.substr(start, end - start)), index + 1);
  }

 private:
  bool map(std::string_view text, Buffer& out) const override {
    if (decode_fast(text, out) || read(text, out) == text.size()) return true;
    const std::string ascii = in_ascii(text);
    return !looks_autocorrected(text) && read(ascii, out) == ascii.size();
  }

  /// Decodes `text` into `out`, and returns its size. If it has an invalid code or character, this
  /// appends nothing and returns that offset.
  static std::size_t read(std::string_view text, Buffer& out) {
    const auto is_mark = [](char c) { return c == '.' || c == '-' || c == '_'; };
    const Spacing spacing(text);
    char* to = out.room(text.size());
    for (std::string_view rest = text; !rest.empty();) {
      const std::size_t start = text.size() - rest.size();
      if (is_in_gap(rest[0])) {
        const Gap gap = Gap::take(rest);
        to = std::fill_n(to, spacing.spaces_for(gap, start > 0 && !rest.empty()), ' ');
        continue;
      }
      std::size_t size = 0;
      std::size_t number = 1;
      for (; size < rest.size() && is_mark(rest[size]); ++size)
        number = 2 * number + (rest[size] == '.' ? 0 : 1);
      if (size > kLongestSign || kCharacterOf[number].empty()) return start;
      // The second byte is either part of the character or the NUL that ends its literal.
      std::memcpy(to, kCharacterOf[number].data(), 2);
      to += kCharacterOf[number].size();
      rest.remove_prefix(size);
    }
    out.resize(to - out.data());
    return text.size();
  }
};

}  // namespace

constinit const Cipher cipher{
    .name = "morse",
    .kind = CipherKind::letter_code,
    .summary = "Morse code, with a space between letters and / between words",
    .parameters = {&parameter::unit},
    .parse_key = letter_code_key<Encoding, Decoding>,
    .layer_kind = LayerKind::code,
    .appearance = {.description = "Morse", .characters = ".- /"},
    .make_plaintext = plaintext_in_capitals,
};

}  // namespace untwist::morse
