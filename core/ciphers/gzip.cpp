// The `gzip` code compresses a message, as in RFC 1952.

#include "core/ciphers/transforms/compressed.hpp"
#include "core/recipe/registry.hpp"

namespace untwist::gzip {
namespace {

using compression::Container;
using namespace std::string_view_literals;

/// Like a gzip file, a message may have several members, with NULs after each.
class Decoding final : public Decompressing {
 public:
  explicit Decoding(std::uint64_t limit) : Decompressing("gzip", limit) {}

 private:
  bool look_for_member(std::uint8_t byte) override {
    if (byte == 0x1F) return start_member(Container::gzip);
    if (!has_had_member()) return fail("this is not gzip data, which starts with the bytes 1f 8b");
    return byte == 0 || fail_for(compression::Progress::followed_by_garbage);
  }
};

/// After the magic number come flags, a timestamp that is often zero, the level and the system.
constexpr std::array kUsualHeaders{
    "\x1F\x8B\x08\0\0\0\0\0\0\x03"sv, "\x1F\x8B\x08\0\0\0\0\0\x02\x03"sv,
    "\x1F\x8B\x08\0\0\0\0\0\0\xFF"sv, "\x1F\x8B\x08\0\0\0\0\0\x02\xFF"sv,
    "\x1F\x8B\x08\0????\x02\xFF"sv,   "\x1F\x8B\x08\x08????\0\x03"sv};

}  // namespace

constinit const Cipher cipher{
    .name = "gzip",
    .kind = CipherKind::compression,
    .summary = "compresses a message as gzip does",
    .parameters = {&parameter::unit},
    .parse_key = expanding_code_key<Compressing<Container::gzip>, Decoding>,
    .layer_kind = LayerKind::code,
    .expands = true,
    .appearance = {"gzip data",
                   [](std::string_view bytes) { return bytes.starts_with("\x1F\x8B"); },
                   kUsualHeaders},
};

}  // namespace untwist::gzip
