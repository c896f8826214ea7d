// The `deflate` code compresses a message as a zlib stream (RFC 1950). It also reads a raw deflate
// stream (RFC 1951).

#include <boost/endian/conversion.hpp>
#include <utility>

#include "core/ciphers/transforms/compressed.hpp"
#include "core/recipe/registry.hpp"

namespace untwist::deflate {
namespace {

using compression::Container;

/// The low four bits of a zlib header are 8. In a raw stream they would mean a stored block whose
/// padding is not zero, which no compressor writes.
constexpr bool starts_zlib_header(std::uint8_t byte) { return byte % 16 == 8; }

/// The header is two bytes, which make a multiple of 31.
bool has_zlib_header(std::string_view bytes) {
  const auto byte = [bytes](std::size_t at) { return static_cast<std::uint8_t>(bytes[at]); };
  return bytes.size() > 2 && starts_zlib_header(byte(0)) && (byte(0) << 8 | byte(1)) % 31 == 0;
}

/// Whether the header of a block is consistent, or its first symbols are ASCII text. Under 1% of
/// random bytes pass, and testing them is far quicker than starting a decompressor.
bool may_start_block(std::string_view bytes) {
  std::array<std::uint8_t, 24> start{};
  std::ranges::copy(bytes.substr(0, 12), start.begin());
  std::size_t at = 1;
  const auto take = [&](std::size_t count) {
    const std::size_t first = std::exchange(at, at + count);
    return boost::endian::load_little_u32(&start[first / 8]) >> first % 8 & ((1U << count) - 1);
  };
  const std::uint32_t type = take(2);
  if (type == 0)
    return take(5) == 0 && take(16) + take(16) == 0xFFFF;  // A size and its complement.
  if (type == 1) {
    for (int symbol = 0; symbol < 5; ++symbol) {
      std::uint32_t code = 0;
      for (int bit = 0; bit < 8; ++bit) code = code << 1 | take(1);
      const auto c = static_cast<char>(code - 0x30);
      if (!is_printable(c) && !is_white_space(c)) return false;
    }
    return true;
  }
  if (type == 3 || take(5) > 29 || take(5) > 29) return false;
  // The lengths of the first Huffman code must use up all its code words.
  std::uint32_t used = 0;
  for (std::uint32_t count = 4 + take(4); count > 0; --count) used += (128U >> take(3)) % 128;
  return used == 128;
}

bool may_start(std::string_view bytes) {
  return may_start_block(has_zlib_header(bytes) ? bytes.substr(2) : bytes);
}

constexpr std::array<std::string_view, 3> kUsualHeaders{"\x78\x9C", "\x78\xDA", "\x78\x01"};

class Decoding final : public Decompressing {
 public:
  explicit Decoding(std::uint64_t limit) : Decompressing("deflate", limit) {}

 private:
  bool look_for_member(std::uint8_t byte) override {
    if (has_had_member()) return fail_for(compression::Progress::followed_by_garbage);
    return start_member(starts_zlib_header(byte) ? Container::zlib : Container::none);
  }
};

}  // namespace

constinit const Cipher cipher{
    .name = "deflate",
    .kind = CipherKind::compression,
    .summary = "compresses a message as zlib does; also reads raw deflate data",
    .parameters = {&parameter::unit},
    .parse_key = expanding_code_key<Compressing<Container::zlib>, Decoding>,
    .layer_kind = LayerKind::code,
    .expands = true,
    .appearance = {"zlib data", has_zlib_header, kUsualHeaders},
    .scan = {.may_start = may_start},
};

}  // namespace untwist::deflate
