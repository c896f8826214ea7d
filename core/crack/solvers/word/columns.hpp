// A text split into columns by a periodic key of a fixed length, and the search for that key's
// symbols.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/crack/solvers/word/shifts.hpp"
#include "core/crack/tokens.hpp"

namespace untwist {

class Columns {
 public:
  using Shifts = std::vector<Shift>;

  Columns(const Tokens& tokens, std::span<const std::uint32_t> moves, KeyForm form,
          const ShiftTable& shifts);

  /// Returns the best key found, followed by any that score nearly as well.
  std::vector<Shifts> solve() const;
  /// Returns the best few keys that differ from `key` in one position.
  std::vector<Shifts> neighbours(const Shifts& key) const;

 private:
  struct Cell {
    std::uint16_t column;
    std::uint8_t number;
  };
  /// A quadgram: three symbols of context, followed by the symbol that is scored.
  using Gram = std::array<Cell, 4>;

  void lay_out(const Tokens& tokens, std::span<const std::uint32_t> moves);
  void choose_shifts(const Tokens& tokens, std::span<const std::uint32_t> moves);
  int cost(std::span<const Gram> grams, const Shift* key) const;
  bool allows(const Shift* key, std::size_t column, Shift shift) const;
  std::vector<Shifts> beam_search() const;
  void best_of_runs(Shifts& key) const;

  KeyForm form_;
  const ShiftTable* shifts_;
  const Quadgrams* model_;
  std::vector<Shifts> choices_;  ///< For each column, the shifts worth trying.
  std::vector<Gram> whole_;      ///< All quadgrams of the text.
  /// For each column, the quadgrams of `whole_` that depend on it.
  std::vector<std::vector<Gram>> touching_;
  /// For each column, the quadgrams that end in it, with context from later columns marked unknown.
  std::vector<std::vector<Gram>> completed_;
};

}  // namespace untwist
