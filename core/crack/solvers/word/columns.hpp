// A text laid out under a periodic key of one length, and the search for that key's symbols.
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

  /// The best key that is found, and then any that came close.
  std::vector<Shifts> solve() const;
  /// The best few keys that differ from `key` in one position.
  std::vector<Shifts> neighbours(const Shifts& key) const;

 private:
  struct Cell {
    std::uint16_t column;
    std::uint8_t number;
  };
  /// A symbol after its context.
  using Gram = std::array<Cell, 4>;

  void lay_out(const Tokens& tokens, std::span<const std::uint32_t> moves);
  void choose_shifts(const Tokens& tokens, std::span<const std::uint32_t> moves);
  int cost(std::span<const Gram> grams, const Shift* key) const;
  bool allows(const Shift* key, std::size_t column, Shift shift) const;
  std::vector<Shifts> beam_search() const;
  void climb(Shifts& key) const;

  KeyForm form_;
  const ShiftTable* shifts_;
  const Quadgrams* model_;
  std::vector<Shifts> choices_;              ///< For each column, the shifts that are worth a try.
  std::vector<Gram> whole_;                  ///< The text, once.
  std::vector<std::vector<Gram>> touching_;  ///< Those of `whole_` that depend on each column.
  /// For each column, the grams that it completes, with context only from the columns before it.
  std::vector<std::vector<Gram>> completed_;
};

}  // namespace untwist
