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
    const auto fingerprint =
        static_cast<std::uint32_t>((key ^ key >> 32) * 0x9E3779B97F4A7C15 >> 32) | 1;
    for (std::size_t at = fingerprint >> 8;; ++at) {
      std::uint32_t& slot = slots_[at & (slots_.size() - 1)];
      if (slot == fingerprint) return false;
      if (slot != 0) continue;
      slot = fingerprint;
      return true;
    }
  }

 private:
  boost::container::small_vector<std::uint32_t, 256> slots_;
};

}  // namespace untwist
