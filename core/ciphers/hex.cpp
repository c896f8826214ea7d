// `hex`: each byte is written as two hexadecimal digits, as in RFC 4648.

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/ciphers/transforms/each_message.hpp"
#include "core/recipe/registry.hpp"

namespace untwist::hex {
namespace {

constexpr std::string_view kDigits = "0123456789abcdef";
constexpr std::uint8_t kSpace = 16;
constexpr std::uint8_t kForeign = 17;

std::uint8_t value_of(char c) {
  static constexpr auto kValues = [] {
    std::array<std::uint8_t, 256> values{};
    values.fill(kForeign);
    for (const char space : std::string_view(" \t\n\v\f\r")) values[space] = kSpace;
    for (std::uint8_t next = 0; const char digit : kDigits)
      values[digit] = values[to_upper(digit)] = next++;
    return values;
  }();
  return kValues[static_cast<std::uint8_t>(c)];
}

class Encoding final : public EachMessage {
  bool map(std::string_view text, Buffer& out) const override {
    char* to = out.extend(2 * text.size());
    for (const char c : text) {
      *to++ = kDigits[static_cast<std::uint8_t>(c) / 16];
      *to++ = kDigits[static_cast<std::uint8_t>(c) % 16];
    }
    return true;
  }
};

class Decoding final : public EachMessage {
 public:
  std::string why_bad(const Message& message) const override {
    const std::string_view text = message.text;
    const std::size_t at = std::ranges::find(text, kForeign, value_of) - text.begin();
    if (at == text.size()) return "the message has an odd number of digits; a byte takes two";
    return invalid_character(text, at, "hex has only 0 to 9, a to f and white space");
  }

 private:
  bool map(std::string_view text, Buffer& out) const override {
    char* const bytes = out.room(text.size() / 2 + 1);
    std::size_t digits = 0;
    unsigned last_two = 0;
    for (const char c : text) {
      const std::uint8_t value = value_of(c);
      if (value == kForeign) return false;
      if (value == kSpace) continue;
      last_two = last_two << 4 | value;
      bytes[digits++ / 2] = static_cast<char>(last_two);
    }
    out.resize(out.size() + digits / 2);
    return digits % 2 == 0;
  }
};

Key parse_key(const KeyOptions& options, Direction direction) {
  if (direction == Direction::encode) return {options, std::make_shared<Encoding>()};
  return {options, std::make_shared<Decoding>()};
}

}  // namespace

constinit const Cipher cipher{
    .name = "hex",
    .summary = "writes each byte as two hexadecimal digits",
    .parameters = {&parameter::unit},
    .parse_key = parse_key,
    .in_auto = InAuto::for_inputs,
    .layer_kind = LayerKind::code,
    .is_byte_code = true,
};

}  // namespace untwist::hex
