#include "stages/read/text_source.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "core/error.hpp"
#include "core/option_ref.hpp"
#include "stages/read/archive.hpp"

namespace untwist {
namespace {

using namespace std::string_view_literals;

struct Signature {
  /// Byte i of the input must lie between `lowest[i]` and `highest[i]`, inclusive. If `highest` is
  /// empty, the input must start with exactly `lowest`.
  std::string_view lowest;
  std::string_view highest;
  std::unique_ptr<Source> (*convert)(std::unique_ptr<Source>);

  constexpr std::string_view highest_bytes() const { return highest.empty() ? lowest : highest; }
  bool is_compression() const { return convert != from_utf16 && convert != from_utf32; }
};

constexpr std::array kSignatures{
    Signature{"\x1F\x8B\x08", "", from_gzip},
    Signature{"\x28\xB5\x2F\xFD", "", from_zstd},
    Signature{"\x50\x2A\x4D\x18", "\x5F\x2A\x4D\x18", from_zstd},  // A skippable frame.
    Signature{"\xFF\xFE\0\0"sv, "", from_utf32},
    Signature{"\0\0\xFE\xFF"sv, "", from_utf32},
    Signature{"\xFF\xFE", "", from_utf16},
    Signature{"\xFE\xFF", "", from_utf16},
    Signature{"\xFD"
              "7zXZ\0"sv,
              "", from_xz},
    Signature{"BZh11AY&SY", "BZh91AY&SY", from_bzip2},
    Signature{"BZh1\x17rE8P\x90", "BZh9\x17rE8P\x90", from_bzip2},  // An empty stream.
};

/// Returns the matching signature, or null. Peeks one more byte at a time, so that it blocks on a
/// stream only while a match is still possible.
template <typename Peek>
const Signature* signature_of(Peek peek) {
  const auto matches = [&](const Signature& signature) {
    const std::string_view highest = signature.highest_bytes();
    for (std::size_t i = 0; i < highest.size(); ++i) {
      const std::string_view start = peek(i + 1);
      if (start.size() <= i) return false;
      using Bytes = std::char_traits<char>;  // Compares bytes as unsigned.
      if (Bytes::lt(start[i], signature.lowest[i]) || Bytes::lt(highest[i], start[i])) return false;
    }
    return true;
  };
  const auto* found = std::ranges::find_if(kSignatures, matches);
  return found == kSignatures.end() ? nullptr : found;
}

void add_layers(TextSource& source, bool only_compression) {
  constexpr int kMaxLayers = 4;
  while (const Signature* found = signature_of(std::bind_front(&Lookahead::peek, &*source.text))) {
    if (only_compression && !found->is_compression()) return;
    if (++source.layers > kMaxLayers)
      throw Failure("this is compressed more than {} times; decompress it first", kMaxLayers);
    source.text = std::make_unique<Lookahead>(found->convert(std::move(source.text)));
  }
}

/// A logger without O_APPEND continues at its old offset after a truncation, which leaves NULs
/// before its text. Skips those NULs and returns their count. If they appear to have another cause,
/// or there are more than `most`, returns 0 and leaves at least one NUL, so that the input is
/// rejected as binary.
std::uint64_t skip_leading_nuls(Lookahead& source, std::uint64_t most) {
  if (!source.peek(1).starts_with('\0')) return 0;
  std::uint64_t skipped = 0;
  while (source.peek(2).find_first_not_of('\0') == std::string_view::npos) {
    const std::size_t spare = source.peek(2).size() - 1;
    if (spare == 0 || skipped > most) return 0;
    source.drop(spare);
    skipped += spare;
  }
  const std::size_t rest = source.peek(1).find_first_not_of('\0');
  skipped += rest;
  // Big-endian UTF-16 or UTF-32 without a byte-order mark has a few NULs before every character.
  const bool wide = skipped < 4 && source.peek(rest + 2).substr(rest + 1).starts_with('\0');
  if (wide || skipped > most) return 0;
  source.drop(rest);
  return skipped;
}

}  // namespace

std::optional<std::string> why_not_read_as_text(std::string_view start,
                                                const TextOptions& options) {
  if (options.exact) return std::nullopt;
  if (signature_of([start](std::size_t /*size*/) { return start; }) != nullptr)
    return fmt::format("starts like a compressed or UTF-16 file, so it can be decoded only with {}",
                       option_ref("exact"));
  if (!options.binary && starts_like_zip(start))
    return fmt::format("starts like a zip archive, so it can be decoded only with {}",
                       option_ref("binary"));
  if (options.binary || start.find('\0') == std::string_view::npos) return std::nullopt;
  return fmt::format("has a NUL byte in its first 4 KiB, so it can be decoded only with {}",
                     option_ref("binary"));
}

void TextSource::decompress() { add_layers(*this, true); }

void TextSource::convert(const TextOptions& options, const TakesBytes& takes_bytes) {
  if (!options.exact) add_layers(*this, false);
  if (layers == 0 && takes_bytes && takes_bytes(*text)) return;
  if (options.exact || options.binary) return;
  // A hole in a file may have any size, but a stream of NULs might never end.
  leading_nuls = skip_leading_nuls(*text, stored->id() ? UINT64_MAX : options.max_line);
}

}  // namespace untwist
