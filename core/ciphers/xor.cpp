// The `xor` cipher combines each byte with the next byte of a repeating key.

#include "core/ciphers/xor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>

#include "core/ciphers/transforms/byte_code.hpp"
#include "core/crack/layers/child_node.hpp"
#include "core/error.hpp"
#include "core/recipe/registry.hpp"

namespace untwist::repeating_xor {
namespace {

class XorStream final : public CodeStream {
 public:
  /// `pattern` is the key, repeated so that the inner loop is long enough for vector instructions.
  explicit XorStream(const std::string& pattern) : pattern_(pattern) {}

  bool write(std::string_view piece, Buffer& out) override {
    for (char* to = out.extend(piece.size()); !piece.empty();) {
      const std::string_view key = pattern_.substr(position_, piece.size());
      kernels().xor_with(key.data(), piece.substr(0, key.size()), to);
      to += key.size();
      piece.remove_prefix(key.size());
      position_ = key.end() == pattern_.end() ? 0 : position_ + key.size();
    }
    return true;
  }
  bool finish(Buffer& /*out*/) override { return true; }

  static bool can_split(std::string_view /*lines*/, std::uint64_t /*count*/,
                        const Kernels& /*kernels*/) {
    return true;
  }
  std::unique_ptr<Stream> split(std::string_view lines) override {
    auto before = std::make_unique<XorStream>(*this);
    position_ = (position_ + lines.size()) % pattern_.size();
    return before;
  }

 private:
  std::string_view pattern_;
  std::size_t position_ = 0;
};

Failure ambiguous_key(std::string_view digits) {
  std::string number = "0x and its bytes in hexadecimal";
  if (const auto value = parse_unsigned(digits)) {
    const std::string hex = fmt::format("{:x}", *value);
    number = (hex.size() % 2 == 0 ? "0x" : "0x0") + hex;
  }
  return Failure("the key {} is ambiguous; give {} for the number, or {} for the text",
                 excerpt(digits), number, in_hex(digits));
}

std::string key_bytes(std::string_view key) {
  if (std::ranges::all_of(key, is_digit)) throw ambiguous_key(key);
  if (!key.starts_with("0x") && !key.starts_with("0X")) return std::string(key);
  const std::string digits = (key.size() == 3 ? "0" : "") + std::string(key.substr(2));
  if (digits.empty() || digits.size() % 2 == 1 || !std::ranges::all_of(digits, is_hex_digit)) {
    throw Failure(
        "the key {} starts with 0x, so it needs two hexadecimal digits for each byte; if it is "
        "meant as text, give {}",
        excerpt(key), in_hex(key));
  }
  std::string bytes;
  for (std::size_t at = 0; at < digits.size(); at += 2)
    bytes += hex_byte(digits[at], digits[at + 1]);
  return bytes;
}

Key parse_key(const KeyOptions& options, Direction /*direction*/) {
  constexpr std::size_t kShortestPattern = 1024;
  std::string pattern = key_bytes(options.key_text());
  while (pattern.size() < kShortestPattern) pattern += pattern;
  return {options, std::make_shared<ByteCodeTransform<XorStream, std::string>>(std::move(pattern))};
}

std::vector<std::string> all_single_bytes() {
  std::vector<std::string> keys;
  for (int byte = 1; byte < 256; ++byte)
    keys.push_back(in_hex(std::string(1, static_cast<char>(byte))));
  return keys;
}

/// A key for a code comes first, since its evidence is stronger.
std::vector<std::string> likely_single_bytes(std::string_view bytes) {
  // Binary data of a few small numbers would give the output of some code under many keys.
  constexpr std::size_t kMinDistinct = 6;
  if (count_distinct(bytes.substr(0, 256)) < kMinDistinct) return {};
  std::vector<std::string> keys;
  for (const char byte : single_bytes_around_code(bytes) + single_bytes_for_text(bytes)) {
    std::string key = in_hex({&byte, 1});
    if (byte != '\0' && std::ranges::count(keys, key) == 0) keys.push_back(std::move(key));
  }
  return keys;
}

std::string random_key(const RandomKeyRequest& request) {
  std::string bytes(request.word_length, '\0');
  for (char& byte : bytes) byte = static_cast<char>(1 + request.random.below(255));
  return in_hex(bytes);
}

}  // namespace

std::string in_hex(std::string_view bytes) {
  std::string text = "0x";
  for (const char byte : bytes) text += fmt::format("{:02x}", static_cast<std::uint8_t>(byte));
  return text;
}

constinit const Cipher cipher{
    .name = "xor",
    .kind = CipherKind::binary,
    .summary = "XORs the bytes with a repeating key",
    .key_form = "text, or 0x and hexadecimal bytes",
    .example_key = "0x5a",
    .parameters = {&parameter::key, &parameter::unit},
    .parse_key = parse_key,
    .random_key = random_key,
    .search = search,
    .outer_search = outer_search,
    .keys_around_code = keys_around_code,
    .prior_bits = 1,
    .appearance = {"binary data that may be encrypted", [](std::string_view) { return true; }},
    .scan = {.likely_keys = likely_single_bytes, .keys_for_words = all_single_bytes},
};

}  // namespace untwist::repeating_xor
