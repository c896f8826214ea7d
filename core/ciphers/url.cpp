// The `url` encoding writes a byte as `%` and two hexadecimal digits, as in RFC 3986.

#include <array>
#include <utility>

#include "core/ciphers/transforms/byte_code.hpp"
#include "core/kernels/ascii_set.hpp"
#include "core/recipe/registry.hpp"

namespace untwist::url {
namespace {

constexpr AsciiSet kUnreserved([](char each) {
  return is_alphanumeric(each) || each == '-' || each == '.' || each == '_' || each == '~';
});

class Encoding final : public CharacterStream<Encoding> {
 public:
  static constexpr std::size_t kGrowth = 3;

  std::string_view take(char c) {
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

std::size_t escape_size(std::string_view text) {
  return text.size() > 2 && is_hex_digit(text[1]) && is_hex_digit(text[2]) ? 3 : 0;
}

/// Any text is valid, and a log often has a few escapes that are part of its plaintext. But an
/// encoder leaves no space, and it escapes either much or every reserved character.
bool looks_encoded(std::string_view text) {
  std::ptrdiff_t escapes = 0;
  bool has_reserved = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '%') {
      if (escape_size(text.substr(at)) == 0) return false;
      ++escapes;
    } else if (c != '\n') {
      if (c == ' ' || !is_printable(c)) return false;
      has_reserved |= !kUnreserved.contains(c);
    }
  }
  return escapes > (has_reserved ? 1 + 2 * std::ranges::count(text, '\n') : 0);
}

/// A path often has an escaped space in one or two of its names.
bool is_dense(std::string_view run) {
  const auto escapes = static_cast<std::size_t>(std::ranges::count(run, '%'));
  return run.find('/') == std::string_view::npos ? escapes >= 2
                                                 : escapes >= 3 && 12 * escapes >= run.size();
}

constexpr EscapeSyntax kSyntax{
    .marker = '%',
    .size_at = escape_size,
    .is_literal = [](char c) { return kUnreserved.contains(c) || c == '+'; },
    .may_be_literal =
        [](char c) { return std::string_view("/,:;@$!*'()").find(c) != std::string_view::npos; },
    .longest_gap = 64,
    .is_dense = is_dense};

}  // namespace

constinit const Cipher cipher{
    .name = "url",
    .kind = CipherKind::byte_code,
    .summary = "percent-encodes every byte except letters, digits and - . _ ~",
    .parameters = {&parameter::unit},
    .parse_key = byte_code_key<Encoding, Decoding>,
    .layer_kind = LayerKind::code,
    .copies_line_endings = true,
    .appearance = {"URL encoding", looks_encoded},
    .scan = {.escapes = &kSyntax},
};

}  // namespace untwist::url
