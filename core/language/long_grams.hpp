// Runs of five and six symbols, for where quadgrams cannot tell two readings apart.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace untwist {

/// The cost of a symbol after four or five others, for the runs that were common in training. It is
/// a hash table without chains: of two runs for one slot, the rarer was dropped.
///
/// A slot is two bytes, the low one first. Its upper nine bits check the run, and its lower seven
/// are half the cost. Zero is an empty slot.
class LongGrams {
 public:
  /// The last symbols, the newest lowest.
  using History = std::uint64_t;
  static constexpr int kSymbolBits = 8;
  static constexpr int kCostBits = 7;

  /// The one that came `back` before the newest.
  static std::size_t symbol_in(History history, int back) {
    return history >> back * kSymbolBits & ((1 << kSymbolBits) - 1);
  }

  struct Place {
    std::size_t slot;
    unsigned check;  ///< Never 0.
  };

  /// `spaced` tells the two kinds of text apart, which share the slots.
  static Place place_of(History history, int length, bool spaced, std::size_t slots) {
    const History run = history << (64 - length * kSymbolBits) | length << 1 | (spaced ? 1 : 0);
    const std::uint64_t hash = (run ^ run >> 32) * 0x9E3779B97F4A7C15;
    const unsigned check = (hash >> 23) & 0x1FF;
    return {(hash >> 32) * slots >> 32, check + (check == 0 ? 1 : 0)};
  }

  LongGrams(std::string_view table, bool spaced) : table_(table), spaced_(spaced) {}

  bool empty() const { return table_.empty(); }

  /// In the quadgrams' units, or -1 if the run is not there. The table must not be empty.
  int cost(History history, int length) const {
    const Place place = place_of(history, length, spaced_, table_.size() / 2);
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(table_.data()) + 2 * place.slot;
    const unsigned entry = bytes[0] | bytes[1] << 8;
    const int missing = entry >> kCostBits == place.check ? 0 : -1;
    return static_cast<int>(2 * (entry % (1 << kCostBits))) | missing;
  }

 private:
  std::string_view table_;
  bool spaced_;
};

}  // namespace untwist
