// Parses human-readable sizes in bytes.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace untwist {

/// Parses a whole number with an optional suffix K, M, G or T (powers of 1024), which may be
/// followed by B or iB.
std::optional<std::uint64_t> parse_size(std::string_view text);

}  // namespace untwist
