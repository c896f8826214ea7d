// A text as the search for a transposition sees it: the symbols that have moved.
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
  using Symbols = std::vector<std::uint8_t>;  ///< The model's.

  Framing framing;
  const Quadgrams* table;         ///< The one that suits them.
  std::vector<Symbols> messages;  ///< The longest few, the longest first. There is at least one.
};

/// One for each framing that makes a difference. None if the cipher is a guess, and the text's
/// letters are not as common as the language has them.
std::vector<Shuffle> shuffles_of(const SearchContext& context, const Puzzle& puzzle, Move usual);

/// The most keys that `sift` should be given, if there are more than those that must be tried.
std::size_t keys_in_budget(const SearchContext& context, const Shuffle& shuffle);

/// Decodes the messages under each of `count` orders, and returns the numbers of the few that read
/// best, once `bits_of(number)` is paid for. `order_of(number)` is as `reorder` takes it.
template <typename OrderOf, typename BitsOf>
std::vector<std::size_t> sift(const Shuffle& shuffle, const Task& task, std::size_t count,
                              OrderOf order_of, BitsOf bits_of) {
  constexpr std::size_t kRead = 200;  // At each end.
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
