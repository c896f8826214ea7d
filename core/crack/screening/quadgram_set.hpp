// The sequences of about four characters that a text has, for a quick test of a later text.
#pragma once

#include <algorithm>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>

#include "core/tuning.hpp"

namespace untwist {

/// It ignores case, and stores one bit for each hash, so it also contains a few other sequences.
class QuadgramSet {
 public:
  /// A letter of `text` has `letter_size` bytes. A sequence has four bytes if that is 1, and
  /// otherwise six.
  QuadgramSet(std::string_view text, std::size_t letter_size)
      : interval_(4 * letter_size), factor_(0x9E37'79B9'7F4A'7C15 << (letter_size == 1 ? 32 : 16)) {
    for (std::size_t at = 0; at + sizeof factor_ <= text.size(); ++at)
      hashes_[hash_at(&text[at])] = true;
  }

  /// Tests the quadgrams of `text` at intervals, from a little before `begin` to a little after
  /// `end`. Returns a position where most are unknown, unless they are few enough to be a name.
  std::optional<std::size_t> find_unknown(std::string_view text, std::size_t begin,
                                          std::size_t end) const {
    constexpr std::size_t kMargin = 24;
    text = text.substr(0, end + kMargin);
    std::optional<std::size_t> found;
    std::uint64_t unknown = 0;  // It has a bit for each test, and the last test has the lowest.
    std::uint64_t count = 0;
    std::uint64_t most = tuning::kUnknownQuadgrams - 1;
    for (std::size_t at = begin - std::min(begin, kMargin); at + sizeof factor_ <= text.size();
         at += interval_) {
      unknown = 2 * unknown + (hashes_[hash_at(&text[at])] ? 0 : 1);
      count += (unknown & 1) - (unknown >> tuning::kQuadgramTests & 1);
      if (count <= most) continue;
      most = count;
      found = at - (count - 1) * interval_ / 2;
    }
    return found;
  }

 private:
  static constexpr int kHashBits = 19;

  std::size_t hash_at(const char* start) const {
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, start, sizeof bytes);
    return (bytes | 0x2020'2020'2020'2020) * factor_ >> (64 - kHashBits);
  }

  std::size_t interval_;
  std::uint64_t factor_;  ///< Its low bits are zero, so the later bytes do not affect the product.
  std::bitset<std::size_t{1} << kHashBits> hashes_;
};

}  // namespace untwist
