#include "stages/read/text_source.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>

#include "core/error.hpp"
#include "core/option_ref.hpp"

namespace untwist {
namespace {

using namespace std::string_view_literals;

struct Signature {
  /// Byte i of the input must lie between `lowest[i]` and `highest[i]`, inclusive. If `highest` is
  /// empty, the input must start with exactly `lowest`.
  std::string_view lowest;
  std::string_view highest;
  std::unique_ptr<Source> (*convert)(std::unique_ptr<Source>);
  std::string_view refusal{};  ///< Text for the error message if `convert` is null.

  constexpr std::string_view highest_bytes() const { return highest.empty() ? lowest : highest; }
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
    Signature{"PK\x03\x04", "PK\x07\x08", nullptr, "a zip archive; extract it with 'unzip -p'"},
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

TextSource decompressed(std::unique_ptr<Lookahead> source) {
  constexpr int kMaxLayers = 4;
  for (int layers = 0; layers <= kMaxLayers; ++layers) {
    const Signature* found = signature_of([&](std::size_t size) { return source->peek(size); });
    if (found == nullptr) return {std::move(source), layers > 0};
    if (found->convert == nullptr) throw Failure("this is {} and pipe it in", found->refusal);
    source = std::make_unique<Lookahead>(found->convert(std::move(source)));
  }
  throw Failure("this is compressed more than {} times; decompress it first", kMaxLayers);
}

/// The oldest tar format has no magic number, but every tar archive starts with a header that
/// contains its own checksum. The header's first fields are a name and a mode, each terminated by a
/// NUL, so a line ending within them identifies the input as text.
bool is_tar(Lookahead& source) {
  constexpr std::size_t kNameAndMode = 108;
  constexpr std::size_t kHeader = 512;
  constexpr std::size_t kSumAt = 148;
  constexpr std::size_t kSumSize = 8;
  bool named = false;
  for (std::size_t i = 0; i < kNameAndMode; ++i) {
    const std::string_view start = source.peek(i + 1);
    if (start.size() <= i || start[i] == '\n' || start[i] == '\r') return false;
    named |= start[i] == '\0';
  }
  if (!named || source.peek(1)[0] == '\0' || source.peek(kHeader).size() < kHeader) return false;

  std::string header(source.peek(kHeader).substr(0, kHeader));
  const unsigned long stated = std::strtoul(header.substr(kSumAt, kSumSize).c_str(), nullptr, 8);
  header.replace(kSumAt, kSumSize, kSumSize, ' ');
  unsigned long sum = 0;
  for (const char c : header) sum += static_cast<std::uint8_t>(c);
  return sum == stated;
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
  if (options.binary || start.find('\0') == std::string_view::npos) return std::nullopt;
  return fmt::format("has a NUL byte in its first 4 KiB, so it can be decoded only with {}",
                     option_ref("binary"));
}

TextSource open_text(std::unique_ptr<Source> stored, const TextOptions& options,
                     const TakesBytes& takes_bytes) {
  // A hole in a file may have any size, but a stream of NULs might never end.
  const std::uint64_t max_nuls = stored->id() ? UINT64_MAX : options.max_line;
  TextSource source{std::make_unique<Lookahead>(std::move(stored))};
  if (!options.exact) source = decompressed(std::move(source.text));
  if (!source.converted && takes_bytes && takes_bytes(*source.text)) return source;
  if (options.exact || options.binary) return source;
  if (is_tar(*source.text))
    throw Failure("this is a tar archive; extract it with 'tar -xf' and name its directory");
  source.leading_nuls = skip_leading_nuls(*source.text, max_nuls);
  source.converted |= source.leading_nuls > 0;
  return source;
}

}  // namespace untwist
