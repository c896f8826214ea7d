#include "stages/io/text_source.hpp"

#include <algorithm>
#include <array>

#include "core/error.hpp"

namespace untwist {
namespace {

using namespace std::string_view_literals;

struct Signature {
  /// Each byte lies between the two at its place. An empty `highest` means exactly `lowest`.
  std::string_view lowest;
  std::string_view highest;
  std::unique_ptr<Source> (*convert)(std::unique_ptr<Source>);
  std::string_view refusal{};  ///< If there is no `convert`.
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
    Signature{"BZh1\x17rE8P\x90", "BZh9\x17rE8P\x90", from_bzip2},  // An empty one.
    Signature{"PK\x03\x04", "PK\x07\x08", nullptr, "a zip archive; unpack it with 'unzip -p'"},
};

/// Asks for one byte at a time, so that a stream is waited on only while a match is possible.
bool starts_with(Lookahead& source, const Signature& signature) {
  const std::string_view highest = signature.highest.empty() ? signature.lowest : signature.highest;
  for (std::size_t i = 0; i < highest.size(); ++i) {
    const std::string_view start = source.peek(i + 1);
    if (start.size() <= i) return false;
    const std::string_view byte = start.substr(i, 1);
    if (byte < signature.lowest.substr(i, 1) || byte > highest.substr(i, 1)) return false;
  }
  return true;
}

}  // namespace

TextSource open_text(std::unique_ptr<Source> stored) {
  constexpr int kMostLayers = 4;
  auto source = std::make_unique<Lookahead>(std::move(stored));
  for (int layers = 0; layers <= kMostLayers; ++layers) {
    const auto* found = std::ranges::find_if(
        kSignatures, [&](const Signature& signature) { return starts_with(*source, signature); });
    if (found == kSignatures.end()) return {std::move(source), layers > 0};
    if (found->convert == nullptr) throw Failure("this is {} and pipe it in", found->refusal);
    source = std::make_unique<Lookahead>(found->convert(std::move(source)));
  }
  throw Failure("this is packed more than {} times over; unpack it first", kMostLayers);
}

}  // namespace untwist
