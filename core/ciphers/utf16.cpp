// The `utf16` code writes UTF-8 text as little-endian UTF-16.

#include <fmt/core.h>
#include <utf8.h>

#include <array>
#include <boost/endian/conversion.hpp>
#include <cstdint>
#include <iterator>
#include <string>
#include <utility>

#include "core/ciphers/transforms/byte_code.hpp"
#include "core/recipe/registry.hpp"
#include "core/text/wide_text.hpp"

namespace untwist::utf16 {
namespace {

/// The text's own byte-order mark is dropped, unless every byte must be kept. A mark is written
/// only if `decode` would otherwise take the first character for one.
class Encoding final : public CodeStream {
 public:
  explicit Encoding(bool keeps_mark) : keeps_mark_(keeps_mark) {}

  bool write(std::string_view piece, Buffer& out) override {
    return convert(whole_characters(held_ += piece).size(), out);
  }
  bool finish(Buffer& out) override { return convert(held_.size(), out); }

 private:
  static constexpr char16_t kMark = 0xFEFF;
  static constexpr char16_t kReversedMark = 0xFFFE;

  bool convert(std::size_t size, Buffer& out) {
    const std::string_view text = std::string_view(held_).substr(0, size);
    const std::string_view valid(text.begin(), utf8::find_invalid(text.begin(), text.end()));
    std::u16string units;
    utf8::utf8to16(valid.begin(), valid.end(), std::back_inserter(units));
    if (converted_ == 0 && !keeps_mark_ && units.starts_with(kMark)) units.erase(0, 1);
    if (!units.empty() && !std::exchange(has_output_, true) &&
        (units[0] == kMark || units[0] == kReversedMark))
      units.insert(0, 1, kMark);
    for (const char16_t unit : units)
      boost::endian::store_little_u16(reinterpret_cast<std::uint8_t*>(out.extend(2)), unit);
    converted_ += valid.size();
    if (valid.size() < size)
      return fail_with(fmt::format("byte {} of the message is not UTF-8", converted_ + 1));
    held_.erase(0, size);
    return true;
  }

  bool keeps_mark_;
  bool has_output_ = false;
  std::string held_;
  std::uint64_t converted_ = 0;
};

class Decoding final : public CodeStream {
 public:
  bool write(std::string_view piece, Buffer& out) override {
    const std::string_view text = decoder_.convert(piece);
    const bool has_mark = characters_ == 0 && text.starts_with(kByteOrderMark);
    out.append(text.substr(has_mark ? kByteOrderMark.size() : 0));
    characters_ += count_characters(text);
    return !decoder_.is_invalid() ||
           fail_with(fmt::format("character {} of the UTF-16 text is an unpaired surrogate",
                                 characters_ + 1));
  }

  bool finish(Buffer& /*out*/) override {
    return !decoder_.is_within_character() ||
           fail("the UTF-16 text ends in the middle of a character; it may be truncated");
  }

 private:
  WideTextDecoder<char16_t> decoder_;
  std::uint64_t characters_ = 0;
};

/// Without a byte-order mark, at least half of the characters must be Latin or Cyrillic.
bool looks_like_utf16(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return true;
  std::size_t usual = 0;
  for (std::size_t at = 1; at < bytes.size(); at += 2)
    usual += bytes[at - 1] != '\0' && (bytes[at] == '\0' || bytes[at] == '\4') ? 1 : 0;
  return bytes.size() % 2 == 0 && 4 * usual >= bytes.size();
}

/// Nearly all random bytes are valid UTF-16. So for `scan`, the first character and three quarters
/// of all the characters must be Latin or Cyrillic, even after a byte-order mark.
bool may_start(std::string_view bytes) {
  const bool is_big_endian = bytes.starts_with("\xFE\xFF");
  if (is_big_endian || bytes.starts_with("\xFF\xFE")) bytes.remove_prefix(2);
  const auto is_usual = [&](std::size_t at) { return bytes[at] == '\0' || bytes[at] == '\4'; };
  const std::size_t first = is_big_endian ? 0 : 1;
  if (bytes.size() < 2 || !is_usual(first) || bytes[1 - first] == '\0') return false;
  std::size_t usual = 0;
  for (std::size_t at = first; at < bytes.size(); at += 2) usual += is_usual(at) ? 1 : 0;
  return 8 * usual >= 3 * bytes.size();
}

/// The pattern of 32 characters below U+0100.
constexpr auto kLatinText = [] {
  std::array<char, 64> bytes{};
  for (std::size_t at = 0; at < bytes.size(); at += 2) bytes[at] = '?';
  return bytes;
}();
constexpr std::string_view kUsualStart(kLatinText.data(), kLatinText.size());

Key parse_key(const KeyOptions& options, Direction direction) {
  if (direction == Direction::decode)
    return {options, std::make_shared<ByteCodeTransform<Decoding>>()};
  const bool is_exact = options.accents == Accents::apart;
  return {options, std::make_shared<ByteCodeTransform<Encoding, bool>>(is_exact)};
}

}  // namespace

constinit const Cipher cipher{
    .name = "utf16",
    .kind = CipherKind::binary,
    .summary = "writes text as little-endian UTF-16",
    .parameters = {&parameter::unit},
    .parse_key = parse_key,
    .layer_kind = LayerKind::code,
    .appearance = {"UTF-16", looks_like_utf16, {&kUsualStart, 1}},
    .scan = {.may_start = may_start},
};

}  // namespace untwist::utf16
