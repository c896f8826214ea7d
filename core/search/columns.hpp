// A text laid out under a periodic key of one length, and the search for that key's symbols.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/alphabet.hpp"
#include "core/language/model.hpp"

namespace untwist {

/// What one key position does, for an alphabet of n: below n it is c = p + shift, and from n on it
/// is inverted, c = (shift - n) - p.
using Shift = std::uint8_t;

/// One symbol of the text, as the model sees it.
struct Token {
  /// Its number in the alphabet; or n plus the model's symbol, if the cipher lets it pass.
  std::uint8_t number;
  std::uint32_t offset;  ///< In the text.
};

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
  int plain_number(Shift shift, int cipher) const;
  const Plain& plain(Shift shift, std::uint8_t number) const { return plain_[number][shift]; }

 private:
  std::size_t size_;
  std::vector<std::array<Plain, 2 * ByteTable::kSize>> plain_;
};

/// What is assumed of a key. The inverted positions come first.
struct KeyForm {
  std::size_t length;
  std::size_t fewest_inverted;
  std::size_t most_inverted;
  std::vector<int> pins{};  ///< If not empty: for each position the shift that it must have, or -1.
};

class Columns {
 public:
  /// `moves` says, for each token, how often the key has moved before it.
  Columns(std::span<const Token> tokens, std::span<const std::uint32_t> moves, KeyForm form,
          const ShiftTable& shifts, const Quadgrams& model);

  /// The best key that is found, and then its near rivals that differ in one position.
  std::vector<std::vector<Shift>> solve() const;

 private:
  struct Cell {
    std::uint32_t column;
    std::uint8_t number;
  };
  /// A symbol after its context.
  using Gram = std::array<Cell, 4>;
  using Shifts = std::vector<Shift>;

  int cost(std::span<const Gram> grams, const Shifts& key) const;
  bool allows(const Shifts& key, std::size_t column, Shift shift) const;
  std::vector<Shifts> beam_search() const;
  void climb(Shifts& key) const;

  KeyForm form_;
  const ShiftTable* shifts_;
  const Quadgrams* model_;
  std::vector<Gram> whole_;                  ///< The text, once.
  std::vector<std::vector<Gram>> touching_;  ///< Those of `whole_` that depend on each column.
  /// For each column, the grams that it completes, with context only from the columns before it.
  std::vector<std::vector<Gram>> completed_;
};

}  // namespace untwist
