// What letter frequencies alone say of a word key.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/crack/solvers/word/shifts.hpp"
#include "core/crack/tokens.hpp"

namespace untwist {

/// How well each shift suits the letters of each column, taken one by one.
class Frequencies {
 public:
  /// `moves` says, for each token, how often the key has moved before it. Only the shifts that
  /// one of `forms` can have are counted. They are all of one length.
  Frequencies(const Tokens& tokens, std::span<const std::uint32_t> moves,
              std::span<const KeyForm> forms, const ShiftTable& shifts);

  float bits(std::size_t column, Shift shift) const { return bits_[column * stride_ + shift]; }
  /// Of a column under any plain shift, or under any inverted one.
  double open_bits(std::size_t column, bool inverted) const {
    return open_[2 * column + (inverted ? 1 : 0)];
  }
  /// Of the whole text, averaged over all keys of `form`, whatever its pins. A key that is too long
  /// gains nothing here, since it brings as many more bad keys as good ones.
  double estimate(const KeyForm& form) const;

 private:
  std::size_t stride_;
  std::vector<float> bits_;
  std::vector<float> open_;
};

}  // namespace untwist
