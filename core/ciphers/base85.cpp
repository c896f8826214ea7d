// The `base85` encoding is Ascii85. It writes every four bytes as five characters from `!` to `u`,
// or as `z` if they are all zero.

#include <cstdint>
#include <utility>

#include "core/ciphers/transforms/byte_code.hpp"
#include "core/recipe/registry.hpp"

namespace untwist::base85 {
namespace {

constexpr unsigned kBase = 85;
constexpr char kFirstDigit = '!';
constexpr char kLastDigit = 'u';

class Encoding final : public CharacterStream<Encoding> {
 public:
  static constexpr std::size_t kGrowth = 2;

  std::string_view take(char c) {
    group_ |= std::uint32_t{static_cast<std::uint8_t>(c)} << (24 - 8 * held_);
    return ++held_ == 4 ? end() : "";
  }

  std::string_view end() {
    if (held_ == 4 && group_ == 0) {
      put('z');
    } else if (held_ > 0) {
      std::array<char, 5> digits{};
      for (std::size_t i = digits.size(); i-- > 0; group_ /= kBase)
        digits[i] = static_cast<char>(kFirstDigit + group_ % kBase);
      put({digits.data(), held_ + 1});
    }
    held_ = 0;
    return {};
  }

 private:
  std::uint32_t group_ = 0;
  std::size_t held_ = 0;
};

/// The `<` of `<~` is also a digit, so it is taken back when the `~` follows.
class Decoding final : public CharacterStream<Decoding> {
 public:
  static constexpr std::size_t kGrowth = 4;

  std::string_view take(char c) {
    if (is_white_space(c)) return {};
    if (std::exchange(is_after_tilde_, false)) return c == '>' ? close() : kDelimiterRule;
    if (c == '~') return take_tilde();
    if (place_ == Place::after_block && (c != '<' || held_ > 0)) return kAfterBlockRule;
    if (c == 'z' && held_ > 0)
      return "z stands for a whole group of four zero bytes, so it cannot be inside a group";
    if (c == 'z') return put_bytes(4);
    if (c < kFirstDigit || c > kLastDigit)
      return "base85 has only the characters ! to u, z and white space, within an optional <~ ~>";
    group_ = group_ * kBase + (c - kFirstDigit);
    return ++held_ == 5 ? put_bytes(4) : "";
  }

  std::string_view end() {
    if (is_after_tilde_ || place_ == Place::in_block) return "the message lacks its closing ~>";
    return place_ == Place::after_block && held_ > 0 ? kAfterBlockRule : end_group();
  }

 private:
  enum class Place : std::uint8_t { at_start, in_bare_data, in_block, after_block };

  static constexpr std::string_view kDelimiterRule =
      "~ is allowed only in an opening <~ or a closing ~>";
  static constexpr std::string_view kAfterBlockRule = "only another <~ may follow a ~>";

  std::string_view take_tilde() {
    const bool may_open = place_ == Place::at_start || place_ == Place::after_block;
    is_after_tilde_ = !may_open || held_ != 1 || group_ != '<' - kFirstDigit;
    if (is_after_tilde_) return {};
    place_ = Place::in_block;
    group_ = held_ = 0;
    return {};
  }

  std::string_view close() {
    const std::string_view rule = end_group();
    place_ = Place::after_block;
    return rule;
  }

  std::string_view end_group() {
    if (held_ == 0) return {};
    if (held_ == 1)
      return "the message ends with a group of one character, which is too short for a byte; it "
             "may be truncated";
    for (std::size_t i = held_; i < 5; ++i) group_ = group_ * kBase + (kBase - 1);
    return put_bytes(held_ - 1);
  }

  std::string_view put_bytes(std::size_t count) {
    if (group_ > UINT32_MAX) return "a group of five characters is too large for four bytes";
    for (std::size_t i = 0; i < count; ++i) put(static_cast<char>(group_ >> (24 - 8 * i)));
    group_ = held_ = 0;
    if (place_ == Place::at_start) place_ = Place::in_bare_data;
    return {};
  }

  std::uint64_t group_ = 0;
  std::size_t held_ = 0;
  Place place_ = Place::at_start;
  bool is_after_tilde_ = false;
};

bool opens_block(std::string_view line) {
  return line.starts_with("<~") && line.find("~>", 2) == std::string_view::npos;
}

}  // namespace

constinit const Cipher cipher{
    .name = "base85",
    .kind = CipherKind::byte_code,
    .summary = "writes every four bytes as five characters, as in Ascii85",
    .parameters = {&parameter::unit},
    .parse_key = byte_code_key<Encoding, Decoding>,
    .layer_kind = LayerKind::code,
    .wrapping = {.opens_block = opens_block},
    .appearance = {"Ascii85"},
};

}  // namespace untwist::base85
