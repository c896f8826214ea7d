// A ciphertext laid out in rows of a fixed width, for computing its cost under any column order.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/ciphers/keys/keyword.hpp"
#include "core/crack/solvers/transposition/moved_text.hpp"

namespace untwist {

/// The direction in which the grid was read out to produce the ciphertext.
enum class Readout : std::uint8_t { by_columns, by_rows };

/// In this class, a key gives each column's rank: its 0-based position in the readout order.
class Grid {
 public:
  static constexpr std::size_t kWidest = 64;

  Grid(const MovedText& moved, Readout readout, std::size_t width);

  /// Returns the quadgram cost of the first few hundred symbols.
  int cost(const Arrangement& ranks) const;

  /// Returns an approximate cost from the bigrams of adjacent columns. The sum for each pair of
  /// columns is cached, so this takes one step per column, whereas `cost` takes one per symbol.
  int rough_cost(const Arrangement& ranks);

  /// Sets `plain` to the first `most` symbols of the plaintext.
  void decode(const Arrangement& ranks, std::size_t most, MovedText::Symbols& plain) const;

 private:
  /// A group of messages whose last rows have the same length, so their columns have the same
  /// shifts.
  struct MessageGroup {
    std::size_t long_columns;
    std::vector<const MovedText::Symbols*> messages{};
    std::vector<std::int16_t> sums{};
  };

  /// A column's position in the ciphertext: after `rank` short columns and `shift` more symbols.
  struct Place {
    std::size_t rank;
    std::size_t shift;
  };
  using Shifts = std::array<std::uint8_t, kWidest>;  ///< Indexed by rank.

  /// Passes the first `most` symbols of the plaintext to `take`.
  void read(const Arrangement& ranks, std::size_t most, auto start_message, auto take) const;
  Shifts shifts(const Arrangement& ranks, std::size_t long_columns) const;
  std::size_t start_of(Place place, std::size_t rows) const {
    return readout_ == Readout::by_columns ? place.rank * rows + place.shift
                                           : place.rank + place.shift * width_;
  }
  std::size_t stride() const { return readout_ == Readout::by_columns ? 1 : width_; }
  int pair_cost(const MessageGroup& group, Place left, Place right) const;

  const MovedText* moved_;
  Readout readout_;
  std::size_t width_;
  std::size_t most_shifts_;
  std::vector<MessageGroup> groups_;
};

}  // namespace untwist
