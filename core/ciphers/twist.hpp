// `twist`: cipher[i] = plain[k i mod n] - i, modulo 28, for a message of n symbols.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

#include "core/cipher.hpp"

namespace untwist::twist {

inline constexpr std::string_view kSymbols = "_abcdefghijklmnopqrstuvwxyz.";
inline constexpr std::uint64_t kMaxKey = std::numeric_limits<std::int64_t>::max();

/// Both return false, with rubbish in `out`, for a message that `why_bad` can explain.
bool decode(std::uint64_t key, std::string_view message, char* out);
bool encode(std::uint64_t key, std::string_view message, char* out);

/// Whether `text` has no foreign character.
bool is_message(std::string_view text);

std::string why_bad(std::uint64_t key, std::string_view message);

/// Messages up to this length have their permutations tabled.
inline constexpr std::size_t kShort = 80;

/// For each place of the plaintext, the place in the ciphertext that it comes from, with padding.
/// Null if `key` shares a factor with `length`. Needs key < length <= kShort.
const std::uint8_t* origins(std::size_t length, std::size_t key);

Key make_key(const KeyOptions& options, Direction direction);

}  // namespace untwist::twist
