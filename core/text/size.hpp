// Sizes in bytes.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace untwist {

/// The default limit on the size of a line, and of a decompressed message.
inline constexpr std::uint64_t kDefaultMaxLine = 256 << 20;

/// Parses a whole number with an optional suffix K, M, G or T (powers of 1024), which may be
/// followed by B or iB.
std::optional<std::uint64_t> parse_size(std::string_view text);

}  // namespace untwist
