// The `hex` encoding writes each byte as two hexadecimal digits, as in RFC 4648.

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/ciphers/transforms/byte_code.hpp"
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

class Encoding final : public CodeStream {
 public:
  bool write(std::string_view piece, Buffer& out) override {
    char* to = out.extend(2 * piece.size());
    for (const char c : piece) {
      *to++ = kDigits[static_cast<std::uint8_t>(c) / 16];
      *to++ = kDigits[static_cast<std::uint8_t>(c) % 16];
    }
    return true;
  }
  bool finish(Buffer& /*out*/) override { return true; }
};

class Decoding final : public CodeStream {
 public:
  bool write(std::string_view piece, Buffer& out) override {
    char* const bytes = out.room(piece.size() / 2 + 1);
    std::size_t digits = has_half_byte_ ? 1 : 0;
    unsigned last_two = last_digits_;
    std::size_t at = 0;
    for (; at < piece.size(); ++at) {
      const std::uint8_t value = value_of(piece[at]);
      if (value == kForeign) break;
      if (value == kSpace) continue;
      last_two = last_two << 4 | value;
      bytes[digits++ / 2] = static_cast<char>(last_two);
    }
    out.resize(out.size() + digits / 2);
    has_half_byte_ = digits % 2 == 1;
    last_digits_ = last_two;
    return at == piece.size() ? accept(piece)
                              : fail_at(piece, at, "hex has only 0 to 9, a to f and white space");
  }

  bool finish(Buffer& /*out*/) override {
    return !has_half_byte_ || fail("the message has an odd number of digits; a byte takes two");
  }

 private:
  bool has_half_byte_ = false;
  unsigned last_digits_ = 0;
};

}  // namespace

constinit const Cipher cipher{
    .name = "hex",
    .summary = "writes each byte as two hexadecimal digits",
    .parameters = {&parameter::unit},
    .parse_key = byte_code_key<Encoding, Decoding>,
    .in_auto = InAuto::for_inputs,
    .layer_kind = LayerKind::code,
    .is_byte_code = true,
    .wrapping = {.widths = {60, 64, 76}},
};

}  // namespace untwist::hex
