// `twist`: cipher[i] = plain[k i mod n] - i, modulo 28, for a message of n symbols.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/registry.hpp"

namespace untwist::twist {

inline constexpr std::string_view kSymbols = "_abcdefghijklmnopqrstuvwxyz.";
inline constexpr std::uint64_t kMaxKey = std::numeric_limits<std::int64_t>::max();
/// The statement's limits.
inline constexpr std::uint64_t kStatementKey = 300;
inline constexpr std::size_t kStatementLength = 70;

/// Both return false, with rubbish in `out`, for a message that `why_bad` can explain.
bool decode(std::uint64_t key, std::string_view message, char* out);
bool encode(std::uint64_t key, std::string_view message, char* out);

/// Ends the result that was written at `out`, or takes it back if it is bad.
inline char* close_result(Message& message, bool good, char* out) {
  if (good) {
    out += message.text.size();
  } else {
    message.result_size = Message::kBad;
  }
  *out = '\n';
  return out + 1;
}

/// The plain form of `Kernels::untwist`.
char* decode_each(std::span<Message> messages, char* out);

/// For the key 0, it takes each message's own.
std::shared_ptr<const Transform> twisting(std::uint64_t key, Direction direction);

/// Whether `text` has no foreign character.
bool is_message(std::string_view text);

std::string why_bad(std::uint64_t key, std::string_view message);

/// Messages up to this length have their permutations tabled.
inline constexpr std::size_t kShort = 80;

/// For each place of a short plaintext, the place in the ciphertext that it comes from.
class Origins {
 public:
  static const Origins& get();

  /// A row with padding after it. Null if the message is not short, or the key does not suit it.
  const std::uint8_t* find(std::size_t length, std::uint64_t key) const {
    if (length == 0 || length > kShort) return nullptr;
    // A 32-bit division is much the quicker.
    const auto narrow = static_cast<std::uint32_t>(key);
    const std::size_t residue =
        narrow == key ? narrow % static_cast<std::uint32_t>(length) : key % length;
    const std::uint32_t offset = offsets_[length][residue];
    return offset == 0 ? nullptr : &rows_[offset];
  }

 private:
  Origins();

  std::vector<std::uint8_t> rows_{0};  ///< Packed, so that those in use stay in the cache.
  std::array<std::array<std::uint32_t, kShort>, kShort + 1> offsets_{};
};

/// One from 1 to `kStatementKey` that suits a message of `length`.
std::uint64_t random_key(std::size_t length, Random& random);

/// In twist_search.cpp.
std::unique_ptr<Search> search(const SearchContext& context);

}  // namespace untwist::twist
