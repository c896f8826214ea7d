// Scores periodic keys by letter frequencies alone.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/crack/solvers/periodic/shifts.hpp"
#include "core/crack/tokens.hpp"

namespace untwist {

/// The unigram cost of each column under each shift.
class Frequencies {
 public:
  /// Only the shifts that one of `forms` allows are counted. All `forms` must have the same length.
  Frequencies(const Tokens& tokens, std::span<const Cell> cells,
              std::span<const KeyConstraints> forms, const ShiftTable& shifts);

  float bits(std::size_t column, Shift shift) const { return bits_[column * stride_ + shift]; }
  /// Returns the cost of a column whose shift is unknown, averaging the probability over all
  /// ordinary shifts or over all inverted ones.
  double marginal_bits(std::size_t column, bool inverted) const {
    return marginals_[2 * column + (inverted ? 1 : 0)];
  }
  /// Returns the cost of the whole text, averaging the probability over all keys of `form` and
  /// ignoring its pins. An overlong key length gains nothing here, because it adds bad keys in the
  /// same proportion as good ones.
  double estimate(const KeyConstraints& form) const;

 private:
  std::size_t stride_;
  std::vector<float> bits_;
  std::vector<float> marginals_;
};

}  // namespace untwist
