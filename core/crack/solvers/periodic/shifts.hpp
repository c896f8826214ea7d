// The mappings that one position of a periodic key can apply to a symbol.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/crack/search.hpp"

namespace untwist {

/// The mapping at one key position, for an alphabet of n symbols. A value below n means c = p +
/// shift. A value of n or more is inverted, and means c = (shift - n) - p.
using Shift = std::uint8_t;

/// A token, with the key position that deciphers it.
struct Cell {
  /// A token that is not keyed has the previous token's column.
  std::uint16_t column;
  /// The `Token::number`, or a result of `ShiftTable::adding`.
  std::uint16_t number;
};

/// What each cell decrypts to under each shift.
class ShiftTable {
 public:
  struct Plain {
    std::uint8_t symbol;  ///< A symbol of the language model.
    /// The extra cost of what the model ignores, such as digits or upper case.
    std::uint8_t surcharge;
  };

  ShiftTable(const Alphabet& alphabet, const LanguageModel& model);

  std::size_t size() const { return size_; }
  Shift end() const { return static_cast<Shift>(2 * size_); }
  bool is_inverted(Shift shift) const { return shift >= size_; }
  const Plain& plain(Shift shift, std::size_t number) const { return plain_[number][shift]; }
  /// Returns, for each shift, the unigram cost in bits of the symbol that `number` decrypts to.
  const float* bits(std::size_t number) const { return &bits_[number * end()]; }
  /// Returns the index in the alphabet of that symbol.
  int plain_index(Shift shift, std::size_t number) const;

  /// Returns the number of a cell whose plaintext is `index` plus the shift, and not minus.
  std::uint16_t adding(int index) const { return plain_.size() - size_ + index; }
  bool is_keyed(const Cell& cell) const { return cell.number < size_ || cell.number >= adding(0); }

 private:
  std::size_t size_;
  std::vector<std::array<Plain, 2 * kMaxSearchedSymbols>> plain_;
  std::vector<float> bits_;
};

inline double key_length_bits(std::size_t length) { return 2 + 1.5 * std::log2(length); }

/// The cost of a key of `length`, each of whose positions has one of `shifts` values.
inline double periodic_key_bits(std::size_t length, std::size_t shifts) {
  return key_length_bits(length) + static_cast<double>(length) * std::log2(shifts);
}

/// The constraints on a key. Its inverted positions come first.
struct KeyConstraints {
  std::size_t length;
  std::size_t fewest_inverted;
  std::size_t most_inverted;
  /// Either empty, or the required shift for each position, with -1 where any shift is allowed.
  std::vector<int> pins{};
};

}  // namespace untwist
