// The words that occurred in training, with their costs, their classes and the costs of their
// pairs.
#pragma once

#include <bit>
#include <boost/endian/conversion.hpp>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <string_view>

namespace untwist {

/// A hash table with linear probing. A slot is four bytes, little-endian. Its upper three bytes are
/// a fingerprint of the entry, and its lowest byte is the entry's value. That is either a class of
/// `WordClasses`, or half a cost in the units of `Quadgrams`. An empty slot is zero.
class Lexicon {
 public:
  static constexpr std::size_t kSlotSize = 4;
  /// A word is in one of this many slots, starting from its `first_slot`.
  static constexpr std::size_t kMaxProbes = 16;

  /// The hash of a word is built letter by letter, starting from 0.
  using Hash = std::uint64_t;
  static Hash extended(Hash hash, std::size_t letter) {
    return (hash + letter + 1) * 0x9E3779B97F4A7C15;
  }
  static Hash hash_of(std::span<const std::uint8_t> letters) {
    return std::accumulate(letters.begin(), letters.end(), Hash{0}, extended);
  }

  /// Some punctuation counts as a word. This returns the hash for the text `rest` that follows a
  /// word, or 0 if it starts with no such punctuation.
  static Hash punctuation(std::string_view rest) {
    // These numbers are beyond those of any letters.
    enum Kind : std::uint8_t { kApostrophe = 100, kSentenceEnd, kPause };
    switch (rest.starts_with("’") ? '\'' : rest.empty() ? ' ' : rest[0]) {
      case '\'':
        return extended(0, kApostrophe);
      case '.':
      case '!':
      case '?':
        return extended(0, kSentenceEnd);
      case ',':
      case ';':
      case ':':
        return extended(0, kPause);
      default:
        return 0;
    }
  }

  /// The entry of a pair holds the cost of `second` after `first`. If `second` is 0, it holds the
  /// back-off penalty for the words that have no such entry.
  static Hash pair(Hash first, Hash second) { return extended(std::rotl(first, 31) ^ second, 255); }

  /// The probes never wrap around, because a table ends with `kMaxProbes` extra slots.
  static std::size_t first_slot(Hash hash, std::size_t slots) {
    return (hash >> 32) * (slots - kMaxProbes) >> 32;
  }
  static std::uint32_t fingerprint(Hash hash) { return (hash >> 8 & 0xFFFFFF) | 1; }

  explicit Lexicon(std::string_view table = {}) : table_(table) {}

  /// A model file of version 1 has no words.
  bool empty() const { return table_.size() < kMaxProbes * kSlotSize; }

  /// Returns -1 if there is no such entry.
  int value(Hash hash) const {
    if (empty()) return -1;
    const unsigned char* bytes = address_of(hash);
    for (std::size_t probe = 0; probe < kMaxProbes; ++probe) {
      const std::uint32_t slot = boost::endian::load_little_u32(bytes + kSlotSize * probe);
      if (slot >> 8 == fingerprint(hash)) return static_cast<int>(slot & 0xFF);
      if (slot == 0) break;
    }
    return -1;
  }
  /// Returns a negative number if there is no such entry.
  int cost(Hash hash) const { return 2 * value(hash); }

  /// Starts to load an entry. The table is far larger than a cache, and a lookup branches on what
  /// it loads, so lookups that were not prefetched wait for memory one after another.
  /// GCC drops a call that only prefetches unless it is inlined first.
  [[gnu::always_inline]] void prefetch(Hash hash) const {
    if (!empty()) __builtin_prefetch(address_of(hash));
  }

  /// Returns the cost of `word` after `previous`, given its cost `alone`. `previous` may be 0.
  int cost_after(Hash previous, Hash word, int alone) const {
    const int penalty = previous == 0 ? -1 : cost(pair(previous, 0));
    if (penalty < 0) return alone;
    const int as_pair = cost(pair(previous, word));
    return as_pair >= 0 ? as_pair : alone + penalty;
  }

 private:
  const unsigned char* address_of(Hash hash) const {
    return reinterpret_cast<const unsigned char*>(table_.data()) +
           kSlotSize * first_slot(hash, table_.size() / kSlotSize);
  }

  std::string_view table_;
};

}  // namespace untwist
