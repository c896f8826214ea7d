// The `morse` encoding writes each character as dots and dashes.

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "core/ciphers/transforms/each_message.hpp"
#include "core/recipe/registry.hpp"

namespace untwist::morse {
namespace {

/// The codes from ITU-R M.1677, plus the customary ones for ! & ; _ and $.
constexpr auto kSigns = std::to_array<std::pair<char, std::string_view>>({
    {'A', ".-"},      {'B', "-..."},   {'C', "-.-."},   {'D', "-.."},     {'E', "."},
    {'F', "..-."},    {'G', "--."},    {'H', "...."},   {'I', ".."},      {'J', ".---"},
    {'K', "-.-"},     {'L', ".-.."},   {'M', "--"},     {'N', "-."},      {'O', "---"},
    {'P', ".--."},    {'Q', "--.-"},   {'R', ".-."},    {'S', "..."},     {'T', "-"},
    {'U', "..-"},     {'V', "...-"},   {'W', ".--"},    {'X', "-..-"},    {'Y', "-.--"},
    {'Z', "--.."},    {'0', "-----"},  {'1', ".----"},  {'2', "..---"},   {'3', "...--"},
    {'4', "....-"},   {'5', "....."},  {'6', "-...."},  {'7', "--..."},   {'8', "---.."},
    {'9', "----."},   {'.', ".-.-.-"}, {',', "--..--"}, {':', "---..."},  {'?', "..--.."},
    {'\'', ".----."}, {'-', "-....-"}, {'/', "-..-."},  {'(', "-.--."},   {')', "-.--.-"},
    {'"', ".-..-."},  {'=', "-...-"},  {'+', ".-.-."},  {'@', ".--.-."},  {'!', "-.-.--"},
    {'&', ".-..."},   {';', "-.-.-."}, {'_', "..--.-"}, {'$', "...-..-"},
});
constexpr std::size_t kLongestSign = 7;

constexpr auto kSignOf = [] {
  std::array<std::string_view, 256> signs;
  signs.fill("");
  for (const auto& [character, sign] : kSigns) signs[character] = signs[to_lower(character)] = sign;
  return signs;
}();

/// The decoding table. A code's index is a 1 bit followed by one bit for each dot (0) or dash (1).
/// Unassigned codes map to NUL.
constexpr auto kCharacterOf = [] {
  std::array<char, 2 << kLongestSign> characters{};
  for (const auto& [character, sign] : kSigns) {
    std::size_t number = 1;
    for (const char mark : sign) number = 2 * number + (mark == '-' ? 1 : 0);
    characters[number] = character;
  }
  return characters;
}();

class Encoding final : public EachMessage {
 public:
  std::string why_bad(const Message& message) const override {
    const std::string_view text = message.text;
    const auto is_known = [](char c) { return is_white_space(c) || !sign_of(c).empty(); };
    const std::size_t at = std::ranges::find_if_not(text, is_known) - text.begin();
    return at == text.size() ? "" : invalid_character(text, at, "it has no Morse code");
  }

 private:
  static std::string_view sign_of(char c) { return kSignOf[static_cast<std::uint8_t>(c)]; }

  bool map(std::string_view text, Buffer& out) const override {
    std::string_view gap;
    for (const char c : text) {
      if (is_white_space(c)) {
        if (!gap.empty()) gap = " / ";
        continue;
      }
      if (sign_of(c).empty()) return false;
      out.append(std::exchange(gap, " "));
      out.append(sign_of(c));
    }
    return true;
  }
};

class Decoding final : public EachMessage {
 public:
  std::string why_bad(const Message& message) const override {
    const std::string_view text = message.text;
    Buffer ignored;
    const std::size_t start = read(text, ignored);
    const std::size_t end = std::min(text.find_first_not_of(".-_", start), text.size());
    if (end == start)
      return invalid_character(text, start, "morse has only dots, dashes, / and white space");
    return fmt::format("{}, at character {} of the message, is not valid Morse code",
                       excerpt(text.substr(start, end - start)), start + 1);
  }

 private:
  bool map(std::string_view text, Buffer& out) const override {
    return read(text, out) == text.size();
  }

  /// Decodes `text` into `out`. Returns the offset of the first invalid code or character, or the
  /// size of `text` if there is none.
  static std::size_t read(std::string_view text, Buffer& out) {
    char* to = out.room(text.size());
    for (std::size_t at = 0; at < text.size();) {
      const std::size_t start = at;
      std::size_t number = 1;
      for (; at < text.size() && (text[at] == '.' || text[at] == '-' || text[at] == '_'); ++at)
        number = 2 * number + (text[at] == '.' ? 0 : 1);
      if (at > start) {
        if (at - start > kLongestSign || kCharacterOf[number] == '\0') return start;
        *to++ = kCharacterOf[number];
      } else if (text[at] == '/' || text[at] == '|') {
        *to++ = ' ';
        ++at;
      } else if (!is_white_space(text[at++])) {
        return start;
      }
    }
    out.resize(to - out.data());
    return text.size();
  }
};

Key parse_key(const KeyOptions& options, Direction direction) {
  if (direction == Direction::encode) return {options, std::make_shared<Encoding>()};
  return {options, std::make_shared<Decoding>()};
}

void compose(const Draft& draft) {
  std::ranges::transform(draft.text, draft.text.begin(), to_upper);
}

}  // namespace

constinit const Cipher cipher{
    .name = "morse",
    .summary = "dots and dashes, with a space between letters and / between words",
    .parameters = {&parameter::unit},
    .parse_key = parse_key,
    .in_auto = InAuto::for_inputs,
    .layer_kind = LayerKind::code,
    .compose = compose,
};

}  // namespace untwist::morse
