// The input of a transposition search: the symbols of a text that the cipher has moved.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "core/ciphers/transforms/transposition.hpp"
#include "core/crack/framing.hpp"
#include "core/crack/shortlist.hpp"
#include "core/language/costs.hpp"

namespace untwist {

struct Shuffle {
  using Symbols = std::vector<std::uint8_t>;  ///< Symbols of the language model.

  Framing framing;
  const Quadgrams* table;  ///< The quadgram table that suits the symbols, spaced or unspaced.
  std::vector<Symbols> messages;  ///< The longest few messages, longest first. It is never empty.
};

/// Returns one `Shuffle` for each framing that gives different messages. Returns none if the cipher
/// is only a guess and the text's letter frequencies do not match the language.
std::vector<Shuffle> shuffles_of(const SearchContext& context, const Puzzle& puzzle, Move usual);

/// Returns the maximum number of keys to pass to `sift`. The caller may exceed it for keys that
/// must be tried.
std::size_t keys_in_budget(const SearchContext& context, const Shuffle& shuffle);

/// Decodes the messages under each of `count` orders, and returns the numbers of the few orders
/// that score best after the key's cost, `bits_of(number)`, is added. `order_of(number)` returns an
/// order in the form that `reorder` takes.
template <typename OrderOf, typename BitsOf>
std::vector<std::size_t> sift(const Shuffle& shuffle, const Task& task, std::size_t count,
                              OrderOf order_of, BitsOf bits_of) {
  constexpr std::size_t kRead = 200;  // The number of symbols scored at each end of a message.
  std::vector<int> costs;
  Shuffle::Symbols plain(shuffle.messages[0].size());
  while (costs.size() < count && !task.executor.stop.stop_requested()) {
    const auto order = order_of(costs.size());
    int cost = units(bits_of(costs.size()));
    for (const Shuffle::Symbols& message : shuffle.messages) {
      reorder<decltype(order), std::uint8_t>(order, Direction::decode, message, plain.data());
      Context context(*shuffle.table);
      for (std::size_t at = 0; at < message.size(); ++at) {
        if (at == kRead) at = std::max(at, message.size() - kRead);
        cost += context.add(plain[at]);
      }
    }
    costs.push_back(cost);
  }
  const std::size_t fewest = task.puzzle.crib != nullptr ? 64 : task.puzzle.wanted;
  return shortlist(costs, units(2 * kRivalBits), fewest, 16);
}

}  // namespace untwist
