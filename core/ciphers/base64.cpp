// `base64`: every three bytes are written as four characters, as in RFC 4648.

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "core/ciphers/transforms/each_message.hpp"
#include "core/recipe/registry.hpp"

namespace untwist::base64 {
namespace {

constexpr std::string_view kDigits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::uint8_t kOther = 64;

constexpr auto kValues = [] {
  std::array<std::uint8_t, 256> values{};
  values.fill(kOther);
  for (std::uint8_t next = 0; const char digit : kDigits) values[digit] = next++;
  values['-'] = values['+'];
  values['_'] = values['/'];
  return values;
}();

unsigned value_of(char c) { return kValues[static_cast<std::uint8_t>(c)]; }

class Encoding final : public EachMessage {
  bool map(std::string_view text, Buffer& out) const override {
    char* to = out.extend((text.size() + 2) / 3 * 4);
    for (std::size_t at = 0; at < text.size(); at += 3) {
      const std::size_t count = std::min<std::size_t>(text.size() - at, 3);
      unsigned bits = 0;
      for (std::size_t i = 0; i < 3; ++i)
        bits = bits << 8 | (i < count ? static_cast<std::uint8_t>(text[at + i]) : 0);
      for (std::size_t i = 0; i < 4; ++i)
        *to++ = i <= count ? kDigits[bits >> (18 - 6 * i) & 63] : '=';
    }
    return true;
  }
};

class Decoding final : public EachMessage {
 public:
  std::string why_bad(const Message& message) const override {
    const std::string_view text = message.text;
    Buffer ignored;
    const std::size_t at = read(text, ignored);
    if (at == text.size())
      return "the message ends with a group of one character; a byte takes two";
    return invalid_character(
        text, at,
        text[at] == '=' ? "padding only completes a group of two or three"
                        : "base64 has only letters, digits, + and / or - and _, = and white space");
  }

 private:
  static constexpr std::size_t kGood = std::string_view::npos;

  bool map(std::string_view text, Buffer& out) const override { return read(text, out) == kGood; }

  /// Returns where it fails. Padding ends a group, and another may follow, as where files were
  /// joined.
  static std::size_t read(std::string_view text, Buffer& out) {
    char* to = out.room(text.size());
    unsigned bits = 0;
    unsigned held = 0;     // Digits of the group at hand.
    unsigned padding = 0;  // What the last one may still take.
    for (std::size_t at = 0; at < text.size(); ++at) {
      if (const unsigned value = value_of(text[at]); value != kOther) {
        bits = bits << 6 | value;
        *to = static_cast<char>(bits >> (6 - 2 * held));
        to += held > 0 ? 1 : 0;
        held = (held + 1) % 4;
        padding = 0;
      } else if (text[at] == '=') {
        if (held >= 2) padding = 4 - std::exchange(held, 0);
        if (padding-- == 0) return at;
      } else if (!is_white_space(text[at])) {
        return at;
      }
    }
    out.resize(to - out.data());
    return held == 1 ? text.size() : kGood;
  }
};

Key parse_key(const KeyOptions& options, Direction direction) {
  if (direction == Direction::encode) return {options, std::make_shared<Encoding>()};
  return {options, std::make_shared<Decoding>()};
}

}  // namespace

constinit const Cipher cipher{
    .name = "base64",
    .summary = "writes every three bytes as four characters",
    .parameters = {&parameter::unit},
    .parse_key = parse_key,
    .in_auto = InAuto::for_inputs,
    .layer_kind = LayerKind::code,
    .is_byte_code = true,
};

}  // namespace untwist::base64
