// A hash set that is very cheap to construct, since scoring each candidate key needs a new one.
#pragma once

#include <bit>
#include <boost/container/small_vector.hpp>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace untwist {

/// It stores only a 32-bit fingerprint of each key, so two keys may rarely count as one.
class SmallSet {
 public:
  /// The set never grows, so `most` must be an upper bound on the number of keys.
  explicit SmallSet(std::size_t most)
      : slots_(std::bit_ceil(most + most / 2 + 1), boost::container::default_init) {
    std::memset(slots_.data(), 0, slots_.size() * sizeof(std::uint32_t));
  }

  /// Returns whether `key` is new.
  bool insert(std::uint64_t key) {
    std::uint32_t& slot = slots_[slot_of(key)];
    if (slot != 0) return false;
    slot = fingerprint_of(key);
    return true;
  }

  bool contains(std::uint64_t key) const { return slots_[slot_of(key)] != 0; }

 private:
  static std::uint32_t fingerprint_of(std::uint64_t key) {
    return static_cast<std::uint32_t>((key ^ key >> 32) * 0x9E3779B97F4A7C15 >> 32) | 1;
  }

  /// Returns the slot that holds `key`, or else the empty one where it belongs.
  std::size_t slot_of(std::uint64_t key) const {
    const std::uint32_t fingerprint = fingerprint_of(key);
    std::size_t at = fingerprint >> 8 & (slots_.size() - 1);
    while (slots_[at] != 0 && slots_[at] != fingerprint) at = (at + 1) & (slots_.size() - 1);
    return at;
  }

  boost::container::small_vector<std::uint32_t, 256> slots_;
};

}  // namespace untwist
