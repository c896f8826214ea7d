// A ciphertext laid out in rows of one width, and what any order of its columns would make it cost.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/ciphers/keys/keyword.hpp"
#include "core/crack/solvers/transposition/shuffle.hpp"

namespace untwist {

/// How the rows were read out.
enum class Readout : std::uint8_t { by_columns, by_rows };

/// A key here has each column's turn, from 0.
class Grid {
 public:
  static constexpr std::size_t kWidest = 64;

  Grid(const Shuffle& shuffle, Readout readout, std::size_t width);

  /// By the quadgrams of the first few hundred symbols.
  int cost(const Arrangement& turns) const;

  /// By how well each two neighbouring columns go together. Each such sum is remembered, so this
  /// takes a step for each column, where the other takes one for each symbol.
  int rough_cost(const Arrangement& turns);

 private:
  /// Messages whose last rows are equally long, so that their columns shift alike.
  struct Sheet {
    std::size_t rest;
    std::vector<const Shuffle::Symbols*> messages{};
    std::vector<std::int16_t> sums{};
  };

  /// Where a column stands in the ciphertext: after `turn` short ones, and `shift` symbols more.
  struct Place {
    std::size_t turn;
    std::size_t shift;
  };
  using Shifts = std::array<std::uint8_t, kWidest>;  ///< By turn.

  Shifts shifts(const Arrangement& turns, std::size_t rest) const;
  std::size_t start_of(Place place, std::size_t rows) const {
    return readout_ == Readout::by_columns ? place.turn * rows + place.shift
                                           : place.turn + place.shift * width_;
  }
  std::size_t stride() const { return readout_ == Readout::by_columns ? 1 : width_; }
  int pair_cost(const Sheet& sheet, Place left, Place right) const;

  const Shuffle* shuffle_;
  Readout readout_;
  std::size_t width_;
  std::size_t most_shifts_;
  std::vector<Sheet> sheets_;
};

}  // namespace untwist
