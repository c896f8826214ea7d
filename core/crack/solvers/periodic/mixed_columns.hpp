// A text under a repeating key whose alphabets are in an unknown order.

#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/crack/solvers/anneal.hpp"
#include "core/crack/stepping.hpp"
#include "core/crack/tokens.hpp"

namespace untwist {

/// Which alphabets have the unknown order. Any other has that of a to z. The American Cryptogram
/// Association calls these ciphers Quagmire I, II and III.
enum class MixedAlphabet : std::uint8_t { plain, cipher, both };

/// A letter at position p of the plain alphabet becomes the letter at position p + k of the cipher
/// alphabet. In this class, an `order` lists the letters of the mixed alphabet.
class MixedColumns {
 public:
  static constexpr std::size_t kLetters = 26;

  /// Returns the text under the few steppings and periods whose columns are as uneven as language.
  /// An index of coincidence does not depend on the order of an alphabet.
  static std::vector<MixedColumns> likely(const Task& task, MixedAlphabet mixed);

  const Stepping& stepping() const { return stepping_; }
  std::size_t period() const { return counts_.size(); }
  std::size_t size() const { return cells_.size(); }

  /// Returns the cost by letter frequencies if each column has its best shift, and sets `shifts`.
  int frequency_cost(const Arrangement& order, Arrangement& shifts) const;
  /// Returns the cost by quadgrams.
  int cost(const Arrangement& order, const Arrangement& shifts) const;
  /// Returns that cost under the shifts that the letter frequencies give.
  int cost(const Arrangement& order) const;

  /// Returns the best orders that simulated annealing finds.
  std::vector<Optimum> annealed(const Task& task) const;

 private:
  MixedColumns(const Tokens& tokens, const Stepping& stepping, std::size_t period,
               MixedAlphabet mixed);

  /// Anneals as if each column had a substitution of its own. Returns the plaintext letter of each
  /// cell.
  Arrangement separate_alphabets(Random& random) const;
  /// Returns how many letters get the same plaintext as under `separate`, with the best shifts.
  int agreement(const Arrangement& order, const Arrangement& separate) const;
  /// Returns the order that agrees most with `separate`.
  Arrangement fitted_order(const Arrangement& separate, Random& random) const;

  const Quadgrams* table_;
  Stepping stepping_;
  MixedAlphabet mixed_;
  Arrangement usual_order_;
  std::vector<std::array<std::uint16_t, kLetters>> counts_;  ///< Of each letter in each column.
  /// For each symbol of the text, its column times `kRow`, plus its `Token::number`.
  std::vector<std::uint16_t> cells_;
  static constexpr std::size_t kRow = 64;
};

}  // namespace untwist
