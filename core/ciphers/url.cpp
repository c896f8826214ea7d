// The `url` encoding writes a byte as `%` and two hexadecimal digits, as in RFC 3986.

#include <array>
#include <utility>

#include "core/ciphers/transforms/byte_code.hpp"
#include "core/kernels/ascii_set.hpp"
#include "core/recipe/registry.hpp"

namespace untwist::url {
namespace {

class Encoding final : public CharacterStream<Encoding> {
 public:
  static constexpr std::size_t kGrowth = 3;

  std::string_view take(char c) {
    static constexpr AsciiSet kUnreserved([](char each) {
      return is_letter(each) || is_digit(each) || each == '-' || each == '.' || each == '_' ||
             each == '~';
    });
    if (kUnreserved.contains(c)) {
      put(c);
    } else {
      put('%');
      for (const char digit : hex_digits(c)) put(to_upper(digit));
    }
    return {};
  }

  static std::string_view end() { return {}; }
};

/// No message is bad, since a `%` without two digits is ordinary text.
class Decoding final : public CharacterStream<Decoding> {
 public:
  static constexpr std::size_t kGrowth = 1;

  std::string_view take(char c) {
    if (held_ > 0 && !is_hex_digit(c)) end();
    if (held_ == 2) {
      put(hex_byte(escape_[1], c));
      held_ = 0;
    } else if (held_ == 1 || c == '%') {
      escape_[held_++] = c;
    } else {
      put(c);
    }
    return {};
  }

  std::string_view end() {
    put({escape_.data(), std::exchange(held_, 0)});
    return {};
  }

 private:
  std::array<char, 2> escape_{};  ///< The `%` and the first digit of an unfinished escape.
  std::size_t held_ = 0;
};

}  // namespace

constinit const Cipher cipher{
    .name = "url",
    .kind = CipherKind::byte_code,
    .summary = "writes bytes as in %20, except for letters, digits and - . _ ~",
    .parameters = {&parameter::unit},
    .parse_key = byte_code_key<Encoding, Decoding>,
    .in_auto = InAuto::never,
    .layer_kind = LayerKind::code,
    .copies_line_endings = true,
};

}  // namespace untwist::url
