// The `base64` encoding writes every three bytes as four characters, as in RFC 4648.

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "core/ciphers/base64_pem.hpp"
#include "core/ciphers/transforms/byte_code.hpp"
#include "core/recipe/registry.hpp"

namespace untwist::base64 {
namespace {

constexpr std::string_view kDigits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::uint8_t kOther = 64;

/// The value of each digit. The dash of the URL-safe alphabet is omitted, because it may also start
/// a PEM boundary.
constexpr auto kValues = [] {
  std::array<std::uint8_t, 256> values{};
  values.fill(kOther);
  for (std::uint8_t next = 0; const char digit : kDigits) values[digit] = next++;
  values['_'] = values['/'];
  return values;
}();

unsigned value_of(char c) { return kValues[static_cast<std::uint8_t>(c)]; }

class Encoding final : public CodeStream {
 public:
  bool write(std::string_view piece, Buffer& out) override {
    char* to = out.extend((held_ + piece.size()) / 3 * 4);
    for (; held_ > 0 && !piece.empty(); piece.remove_prefix(1)) {
      group_[held_] = piece[0];
      held_ = (held_ + 1) % 3;
      if (held_ == 0) to = put_group(group_.data(), to);
    }
    for (; piece.size() >= 3; piece.remove_prefix(3)) to = put_group(piece.data(), to);
    held_ += piece.copy(&group_[held_], piece.size());
    return true;
  }

  bool finish(Buffer& out) override {
    if (held_ == 0) return true;
    std::fill(group_.begin() + held_, group_.end(), '\0');
    char* const end = put_group(group_.data(), out.extend(4));
    std::fill(end - (3 - held_), end, '=');
    return true;
  }

 private:
  static char* put_group(const char* bytes, char* to) {
    unsigned bits = 0;
    for (int i = 0; i < 3; ++i) bits = bits << 8 | static_cast<std::uint8_t>(bytes[i]);
    for (int shift = 18; shift >= 0; shift -= 6) *to++ = kDigits[bits >> shift & 63];
    return to;
  }

  std::array<char, 3> group_{};
  std::size_t held_ = 0;  ///< The number of bytes in the incomplete `group_`.
};

/// Padding ends a group, but more groups may follow it, as happens when files are concatenated.
class Decoding final : public CodeStream {
 public:
  bool write(std::string_view piece, Buffer& out) override {
    to_ = out.room(piece.size() + kPemBegin.size());
    std::string_view rule;
    std::size_t at = 0;
    for (; at < piece.size(); ++at) {
      if (held_ == 0 && pem_.is_in_data()) at = take_groups(piece, at);
      if (at == piece.size()) break;
      rule = pem_.take(piece[at], *this);
      if (!rule.empty()) break;
    }
    out.resize(to_ - out.data());
    return rule.empty() ? accept(piece) : fail_at(offset() + at, piece.substr(at), rule);
  }

  bool finish(Buffer& out) override {
    to_ = out.room(kPemBegin.size());
    const std::string_view rule = pem_.finish(*this);
    out.resize(to_ - out.data());
    return rule.empty() || fail(rule);
  }

 private:
  friend class base64::PemFilter;

  /// Decodes whole groups of four digits from offset `at`, and returns the offset after them.
  std::size_t take_groups(std::string_view piece, std::size_t at) {
    char* to = to_;
    for (; at + 4 <= piece.size(); at += 4, to += 3) {
      const std::array values{value_of(piece[at]), value_of(piece[at + 1]), value_of(piece[at + 2]),
                              value_of(piece[at + 3])};
      if ((values[0] | values[1] | values[2] | values[3]) >= kOther) break;
      const unsigned bits = values[0] << 18 | values[1] << 12 | values[2] << 6 | values[3];
      for (int i = 0; i < 3; ++i) to[i] = static_cast<char>(bits >> (16 - 8 * i));
    }
    if (to != to_) {
      has_data_ = true;
      padding_ = 0;
      to_ = to;
    }
    return at;
  }

  std::string_view take_data(char c) {
    if (const unsigned value = value_of(c == '-' ? '+' : c); value != kOther) {
      bits_ = bits_ << 6 | value;
      if (held_ > 0) *to_++ = static_cast<char>(bits_ >> (6 - 2 * held_));
      held_ = (held_ + 1) % 4;
      has_data_ = true;
      padding_ = 0;
      return {};
    }
    if (c != '=')
      return is_white_space(c)
                 ? ""
                 : "base64 has only letters, digits, + and / or - and _, = and white space";
    if (held_ >= 2) padding_ = 4 - std::exchange(held_, 0);
    return padding_-- > 0 ? "" : "padding may only follow a group of two or three characters";
  }

  std::string_view end_data() {
    padding_ = 0;
    return std::exchange(held_, 0) == 1
               ? "the message ends with a group of one character; a byte takes two"
               : "";
  }

  bool has_data() const { return has_data_; }

  PemFilter pem_;
  char* to_ = nullptr;
  unsigned bits_ = 0;
  unsigned held_ = 0;     ///< The number of digits in the current group.
  unsigned padding_ = 0;  ///< The number of further `=` characters allowed after the last group.
  bool has_data_ = false;
};

bool opens_pem_block(std::string_view line) { return line.starts_with(kPemBegin); }

}  // namespace

constinit const Cipher cipher{
    .name = "base64",
    .kind = CipherKind::byte_code,
    .summary = "writes every three bytes as four characters",
    .parameters = {&parameter::unit},
    .parse_key = byte_code_key<Encoding, Decoding>,
    .in_auto = InAuto::for_inputs,
    .layer_kind = LayerKind::code,
    .wrapping = {.widths = {64, 76}, .padding = "=", .opens_block = opens_pem_block},
};

}  // namespace untwist::base64
