// The `binary` encoding writes each byte as eight bits.

#include <cstdint>
#include <utility>

#include "core/ciphers/transforms/byte_numbers.hpp"
#include "core/recipe/registry.hpp"

namespace untwist::binary {
namespace {

/// A group of bits is a whole number of bytes, or else one byte that lacks some leading zeros. A
/// group such as `0110` is refused, because it is more likely to be a part of a byte.
class Decoding final : public CharacterStream<Decoding> {
 public:
  static constexpr std::size_t kGrowth = 1;

  std::string_view take(char c) {
    if (separates_numbers(c)) return end();
    if (c != '0' && c != '1') return "binary has only 0, 1, commas and white space";
    bits_ = 2 * bits_ + (c - '0');
    if (++width_ % 8 == 0) put(static_cast<char>(std::exchange(bits_, 0)));
    return {};
  }

  std::string_view end() {
    const std::uint64_t width = std::exchange(width_, 0);
    if (width % 8 == 0) return {};
    if (width > 8)
      return "a group has more than eight bits, but not a multiple of eight; write eight bits for "
             "each byte";
    if (width > 1 && width < 7 && bits_ >> (width - 1) == 0)
      return "a group of under seven bits starts with 0, so it may be only a part of a byte; "
             "remove the spaces within each byte";
    put(static_cast<char>(std::exchange(bits_, 0)));
    return {};
  }

 private:
  int bits_ = 0;
  std::uint64_t width_ = 0;
};

}  // namespace

constinit const Cipher cipher{
    .name = "binary",
    .kind = CipherKind::byte_code,
    .summary = "writes each byte as eight bits",
    .parameters = {&parameter::unit},
    .parse_key = byte_code_key<NumberEncoding<2, 8>, Decoding>,
    .layer_kind = LayerKind::code,
    .wrapping = {.separators = ","},
    .appearance = {.description = "bytes written as bits", .characters = "01 "},
};

}  // namespace untwist::binary
