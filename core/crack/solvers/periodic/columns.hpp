// A text split into columns by a periodic key of a fixed length, and the search for that key's
// symbols.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "core/crack/solvers/anneal.hpp"
#include "core/crack/solvers/periodic/shifts.hpp"
#include "core/crack/tokens.hpp"

namespace untwist {

/// In this class, a key has the `Shift` of each column.
class Columns {
 public:
  Columns(const Tokens& tokens, std::span<const Cell> cells, const KeyConstraints& form,
          const ShiftTable& shifts);

  /// Returns the best few keys, in order of their quadgram cost.
  std::vector<Optimum> solve() const;
  int cost(const Arrangement& key) const { return cost(whole_, key.data()); }
  /// Returns the keys that differ from `key` in one position, and add less than `margin` bits.
  std::vector<Arrangement> neighbours(Arrangement key, double margin) const;

 private:
  /// A quadgram: three symbols of context, followed by the symbol that is scored.
  using Gram = std::array<Cell, 4>;

  struct Column {
    std::vector<Shift> choices;  ///< The shifts that are worth trying.
    std::vector<Gram> touching;  ///< The quadgrams that depend on it.
    /// The quadgrams that end in it, with the context from later columns marked as unknown.
    std::vector<Gram> completed;
  };

  void lay_out(const Tokens& tokens, std::span<const Cell> cells);
  void choose_shifts(const Tokens& tokens, std::span<const Cell> cells, const KeyConstraints& form);
  int cost(std::span<const Gram> grams, const Shift* key) const;
  bool allows(const Shift* key, std::size_t column, Shift shift) const;

  const ShiftTable* shifts_;
  const Quadgrams* table_;
  std::vector<Column> columns_;
  std::vector<Gram> whole_;  ///< All quadgrams of the text.
};

}  // namespace untwist
