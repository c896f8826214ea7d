// The searches for a transposition that was applied on top of a substitution or a repeating key.

#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "core/crack/solvers/transposition/grid.hpp"

namespace untwist {

/// Proposes the column orders of up to 20 columns under which the text repeats itself most. The
/// first pass has the narrower half of them.
void propose_column_orders(const Task& task, Readout readout);

/// A key among those of a cipher that has few enough to try them all.
struct ListedOrder {
  FoundKey key;
  std::size_t family;  ///< The keys of one family differ mainly in where their plaintext starts.
  /// Writes the letters of a ciphertext in the order of the plaintext.
  std::function<void(const MovedText::Symbols& from, std::uint8_t* to)> decode;
};

/// Proposes the best of `orders` in the same way. `usual` is the cipher's default for `--move`.
/// There may be up to 256 orders, and they must outlive the search.
void propose_listed_orders(const Task& task, Move usual, const std::vector<ListedOrder>& orders);

}  // namespace untwist
