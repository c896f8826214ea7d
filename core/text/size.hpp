// Sizes in bytes, as people type them.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace untwist {

/// Reads a whole number with an optional K, M, G or T, as powers of 1024, and then B or iB.
std::optional<std::uint64_t> parse_size(std::string_view text);

}  // namespace untwist
