// The `deflate` code compresses a message as a zlib stream (RFC 1950). It also reads a raw deflate
// stream (RFC 1951).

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
};

}  // namespace untwist::deflate
