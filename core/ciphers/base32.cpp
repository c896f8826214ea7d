// The `base32` encoding writes every five bytes as eight characters, as in RFC 4648.

#include "core/ciphers/transforms/bit_groups.hpp"
#include "core/recipe/registry.hpp"

namespace untwist::base32 {
namespace {

struct Code {
  static constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
  static constexpr std::string_view kLowerDigits = "abcdefghijklmnopqrstuvwxyz234567";
  static constexpr auto kValues = digit_values({kDigits, kLowerDigits});
  static constexpr std::string_view kDigitRule =
      "base32 has only letters, the digits 2 to 7, = and white space";
  static constexpr std::string_view kPaddingRule =
      "padding may only follow a group of two, four, five or seven characters";
  static constexpr std::string_view kEndRule =
      "the message ends with a group of one, three or six characters, which leaves a byte "
      "incomplete; it may be truncated";
};

constexpr std::array kAlphabets{Code::kDigits, Code::kLowerDigits};
constexpr DigitSyntax kSyntax{5, kAlphabets};

}  // namespace

constinit const Cipher cipher{
    .name = "base32",
    .kind = CipherKind::byte_code,
    .summary = "writes every five bytes as eight characters",
    .parameters = {&parameter::unit},
    .parse_key = byte_code_key<BitGroupEncoding<Code>, BitGroupDecoding<Code>>,
    .layer_kind = LayerKind::code,
    .wrapping = {.widths = {64, 76}, .group_size = 8, .padding = "="},
    .appearance = {.description = "Base32", .characters = Code::kDigits},
    .scan = {.digits = &kSyntax},
};

}  // namespace untwist::base32
