// The mappings that one position of a periodic key can apply to a symbol.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/crack/search.hpp"

namespace untwist {

/// The mapping at one key position, for an alphabet of n symbols. A value below n means c = p +
/// shift. A value of n or more is inverted, and means c = (shift - n) - p.
using Shift = std::uint8_t;

/// What each token decrypts to under each shift.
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
  const Plain& plain(Shift shift, std::uint8_t number) const { return plain_[number][shift]; }
  /// Returns, for each shift, the unigram cost in bits of the symbol that `number` decrypts to.
  const float* bits(std::uint8_t number) const { return &bits_[number * end()]; }

 private:
  int plain_number(Shift shift, int cipher) const;

  std::size_t size_;
  std::vector<std::array<Plain, 2 * kMaxSearchedSymbols>> plain_;
  std::vector<float> bits_;
};

/// The constraints on a key. Its inverted positions come first.
struct KeyForm {
  std::size_t length;
  std::size_t fewest_inverted;
  std::size_t most_inverted;
  /// Either empty, or the required shift for each position, with -1 where any shift is allowed.
  std::vector<int> pins{};
};

}  // namespace untwist
