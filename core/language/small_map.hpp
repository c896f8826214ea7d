// A hash table that is very cheap to construct, since scoring each candidate key needs new tables.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace untwist {

template <typename Value>
class SmallMap {
 public:
  /// The table never grows, so `most` must be an upper bound on the number of keys.
  explicit SmallMap(std::size_t most)
      : mask_(std::bit_ceil(most + most / 2 + 1) - 1), slots_(mask_ + 1) {}

  /// Inserts a zero value if `key` is missing.
  Value& operator[](std::uint32_t key) {
    for (std::size_t at = key * 0x9E3779B97F4A7C15ULL >> 40;; ++at) {
      Slot& slot = slots_[at & mask_];
      if (slot.used && slot.key != key) continue;
      slot.used = true;
      slot.key = key;
      return slot.value;
    }
  }

 private:
  struct Slot {
    std::uint32_t key;
    bool used;
    Value value;
  };

  std::size_t mask_;
  std::vector<Slot> slots_;
};

}  // namespace untwist
