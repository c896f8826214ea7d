// The `base64` encoding writes every three bytes as four characters, as in RFC 4648.

#include "core/ciphers/base64_pem.hpp"
#include "core/ciphers/transforms/bit_groups.hpp"
#include "core/recipe/registry.hpp"

namespace untwist::base64 {
namespace {

struct Code {
  static constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  /// The dash of the URL-safe alphabet is left to the filter, since it may start a PEM boundary.
  static constexpr auto kValues = [] {
    auto values = digit_values({kDigits});
    values['_'] = values['/'];
    return values;
  }();
  static constexpr std::string_view kUrlSafeDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
  static constexpr DigitTable kTable{{kDigits, kUrlSafeDigits}, '-'};
  /// A PEM boundary line has a space, so a message that has only digits cannot be one.
  static constexpr DigitTable kMessageTable{kDigits, kUrlSafeDigits};
  static constexpr std::string_view kDigitRule =
      "base64 has only letters, digits, + and / (or - and _), = and white space";
  static constexpr std::string_view kPaddingRule =
      "padding may only follow a group of two or three characters";
  static constexpr std::string_view kEndRule =
      "the message ends with a group of one character, which is too short for a byte; it may be "
      "truncated";
};

/// The alphabets are the standard one, the URL-safe one, and the letters and digits alone. The last
/// finds a run that is next to a slash or a dash, as in a path.
constexpr std::array<std::string_view, 3> kAlphabets{Code::kDigits, Code::kUrlSafeDigits,
                                                     Code::kDigits.substr(0, 62)};
constexpr DigitSyntax kSyntax{6, kAlphabets};

bool opens_pem_block(std::string_view line) { return line.starts_with(kPemBegin); }

}  // namespace

constinit const Cipher cipher{
    .name = "base64",
    .kind = CipherKind::byte_code,
    .summary = "writes every three bytes as four characters",
    .parameters = {&parameter::unit},
    .parse_key = byte_code_key<BitGroupEncoding<Code>, BitGroupDecoding<Code, PemFilter>>,
    .layer_kind = LayerKind::code,
    .wrapping = {.widths = {64, 76},
                 .group_size = 4,
                 .padding = "=",
                 .opens_block = opens_pem_block},
    .appearance = {.description = "Base64", .characters = Code::kDigits},
    .scan = {.digits = &kSyntax},
};

}  // namespace untwist::base64
