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

#include "core/modular.hpp"
#include "core/recipe/registry.hpp"

namespace untwist::twist {

inline constexpr std::string_view kSymbols = "_abcdefghijklmnopqrstuvwxyz.";
inline constexpr std::uint64_t kMaxKey = std::numeric_limits<std::int64_t>::max();
/// The statement's limits.
inline constexpr std::uint64_t kStatementKey = 300;
inline constexpr std::size_t kStatementLength = 70;

/// The plain loop. Returns false, with rubbish in `out`, for a message that `why_bad` can explain.
bool map(Direction direction, std::uint64_t key, std::string_view message, char* out);

/// Ends the result that was written at `out`, or takes it back if it is bad.
inline char* close_result(Message& message, bool good, char* out) {
  if (good) {
    out += message.text.size();
  } else {
    message.result_size = Message::kBad;
  }
  *out = kSeparator;
  return out + 1;
}

/// The plain form of `Kernels::twist`.
char* map_each(Direction direction, std::span<Message> messages, char* out);

/// For the key 0, it takes each message's own.
std::shared_ptr<const Transform> twist_transform(std::uint64_t key, Direction direction);

/// Whether `text` has no foreign character.
bool is_message(std::string_view text);

std::string why_bad(std::uint64_t key, std::string_view message);

/// Messages up to this length have their permutations tabled.
inline constexpr std::size_t kShort = 80;
/// Beyond this length the plain loop serves, since it needs no copy of the message.
inline constexpr std::size_t kLong = 2 << 20;

/// For each place of a short result, the place in the message that it comes from.
class Origins {
 public:
  /// Fills the row of a key that does not suit the length.
  static constexpr std::uint8_t kNowhere = 0x80;

  static const Origins& of(Direction direction);

  /// A row with padding after it, for a length of at most `kShort`.
  const std::uint8_t* find(std::size_t length, std::uint64_t key) const {
    return lengths_[length].rows + lengths_[length].divisor.remainder(key) * length;
  }

 private:
  struct Length {
    Divisor divisor;
    const std::uint8_t* rows;  ///< One for each key below the length.
  };

  explicit Origins(Direction direction);

  std::vector<std::uint8_t> rows_;
  std::array<Length, kShort + 1> lengths_;
};

/// One from 1 to `kStatementKey` that suits a message of `length`.
std::uint64_t random_key(std::size_t length, Random& random);

/// In twist_search.cpp.
std::unique_ptr<Search> search(const SearchContext& context);

}  // namespace untwist::twist
