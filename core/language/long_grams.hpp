// The 5-gram and 6-gram model, for when quadgrams cannot distinguish two candidate plaintexts.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace untwist {

/// The cost of a symbol after four or five others, for the n-grams that were common in training.
/// This is a hash table without collision resolution: when two n-grams hashed to one slot, the
/// rarer was dropped.
///
/// A slot is two bytes, little-endian. Its upper nine bits are a fingerprint of the n-gram, and its
/// lower seven bits are half the cost. An empty slot is zero.
class LongGrams {
 public:
  /// The most recent symbols, with the newest in the lowest byte.
  using History = std::uint64_t;
  static constexpr int kSymbolBits = 8;
  static constexpr int kCostBits = 7;

  /// Returns the symbol `back` positions before the newest.
  static std::size_t symbol_in(History history, int back) {
    return history >> back * kSymbolBits & ((1 << kSymbolBits) - 1);
  }

  struct Place {
    std::size_t slot;
    unsigned check;  ///< Never 0.
  };

  /// `spaced` distinguishes the n-grams of text with and without gaps, which share one table.
  static Place place_of(History history, int length, bool spaced, std::size_t slots) {
    const History run = history << (64 - length * kSymbolBits) | length << 1 | (spaced ? 1 : 0);
    const std::uint64_t hash = (run ^ run >> 32) * 0x9E3779B97F4A7C15;
    const unsigned check = (hash >> 23) & 0x1FF;
    return {(hash >> 32) * slots >> 32, check + (check == 0 ? 1 : 0)};
  }

  LongGrams(std::string_view table, bool spaced) : table_(table), spaced_(spaced) {}

  bool empty() const { return table_.empty(); }

  /// Returns the cost in the units of `Quadgrams`, or -1 if the n-gram is not in the table. The
  /// table must not be empty.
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
