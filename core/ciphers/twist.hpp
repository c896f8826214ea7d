// The `twist` cipher is cipher[i] = plain[k i mod n] - i, modulo 28, for a message of n symbols.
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
/// The largest key and message length that the contest's problem statement allows.
inline constexpr std::uint64_t kStatementKey = 300;
inline constexpr std::size_t kStatementLength = 70;

/// The scalar implementation for one message. For an invalid message it returns false and leaves
/// `out` unspecified, and `why_bad` gives the reason.
bool map(Direction direction, std::uint64_t key, std::string_view message, char* out);

/// Terminates the result that was written at `out` with a separator, and returns the position after
/// it. Unless `good` is set, the result is discarded and the message is flagged as invalid.
inline char* close_result(Message& message, bool good, char* out) {
  if (good) {
    out += message.text.size();
  } else {
    message.result_size = Message::kBad;
  }
  *out = kSeparator;
  return out + 1;
}

/// The scalar implementation of `Kernels::twist`.
char* map_each(Direction direction, std::span<Message> messages, char* out);

/// If `key` is 0, the transform uses each message's own `Message::key`.
std::shared_ptr<const Transform> twist_transform(std::uint64_t key, Direction direction);

/// Whether every character of `text` is in the cipher's alphabet, ignoring case.
bool is_message(std::string_view text);

std::string why_bad(std::uint64_t key, std::string_view message);

/// The permutations for messages up to this length are precomputed in `Origins`.
inline constexpr std::size_t kShort = 80;
/// Longer messages use the scalar loop, because it does not need a copy of the message.
inline constexpr std::size_t kLong = 2 << 20;

/// Precomputed permutations for short messages. A row gives the input position of each output byte.
class Origins {
 public:
  /// The value that fills the row of a key that is not coprime to the length.
  static constexpr std::uint8_t kNowhere = 0x80;

  static const Origins& of(Direction direction);

  /// Returns the row for `key` and `length`, which must be at most `kShort`. At least `kPadding`
  /// readable bytes follow the row.
  const std::uint8_t* find(std::size_t length, std::uint64_t key) const {
    return lengths_[length].rows + lengths_[length].divisor.remainder(key) * length;
  }

 private:
  struct Length {
    Divisor divisor;
    const std::uint8_t* rows;  ///< One row for each key that is less than the length.
  };

  explicit Origins(Direction direction);

  std::vector<std::uint8_t> rows_;
  std::array<Length, kShort + 1> lengths_;
};

/// Returns a random key from 1 to `kStatementKey` that is valid for a message of `length` symbols.
std::uint64_t random_key(std::size_t length, Random& random);

/// Defined in twist_search.cpp.
std::unique_ptr<Search> search(const SearchContext& context);

}  // namespace untwist::twist
