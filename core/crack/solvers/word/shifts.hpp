// What one position of a word key can do to a symbol.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/crack/puzzle.hpp"

namespace untwist {

/// What one key position does, for an alphabet of n: below n it is c = p + shift, and from n on it
/// is inverted, c = (shift - n) - p.
using Shift = std::uint8_t;

/// What each token decrypts to under each shift.
class ShiftTable {
 public:
  struct Plain {
    std::uint8_t symbol;     ///< The model's.
    std::uint8_t surcharge;  ///< For what the model cannot see, such as a digit or a capital.
  };

  ShiftTable(const Alphabet& alphabet, const LanguageModel& model);

  std::size_t size() const { return size_; }
  Shift end() const { return static_cast<Shift>(2 * size_); }
  bool is_inverted(Shift shift) const { return shift >= size_; }
  const Plain& plain(Shift shift, std::uint8_t number) const { return plain_[number][shift]; }
  /// For each shift, the bits of what a symbol becomes, without context.
  const float* bits(std::uint8_t number) const { return &bits_[number * end()]; }

 private:
  int plain_number(Shift shift, int cipher) const;

  std::size_t size_;
  std::vector<std::array<Plain, 2 * kMaxSearchedSymbols>> plain_;
  std::vector<float> bits_;
};

/// What is assumed of a key. The inverted positions come first.
struct KeyForm {
  std::size_t length;
  std::size_t fewest_inverted;
  std::size_t most_inverted;
  std::vector<int> pins{};  ///< If not empty: for each position the shift that it must have, or -1.
};

}  // namespace untwist
