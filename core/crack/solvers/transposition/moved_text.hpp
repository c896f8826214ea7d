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

struct MovedText {
  using Symbols = std::vector<std::uint8_t>;  ///< Symbols of the language model.

  Framing framing;
  const Quadgrams* table;  ///< The quadgram table that suits the symbols, spaced or unspaced.
  std::vector<Symbols> messages;  ///< The longest few messages, longest first. It is never empty.
};

/// Whether the language's letter frequencies save about `saved_bits` or more on each letter of
/// `sample`, compared with random letters.
bool has_usual_letters(std::string_view sample, const LanguageModel& model, double saved_bits);

/// Returns one `MovedText` for each framing that gives different messages. `is_plaintext` says that
/// no other cipher is inside. If so, and the cipher is only a guess, a text whose letter
/// frequencies do not fit the language gives none. A framing whose message is too long is skipped,
/// and the limit is reported.
std::vector<MovedText> moved_texts(const Task& task, Move usual, bool is_plaintext = true);

/// Returns the maximum number of keys to pass to `best_orders`. The caller may exceed it for keys
/// that must be tried.
std::size_t keys_in_budget(const SearchContext& context, const MovedText& moved);

/// Decodes the messages under each of `count` orders, and returns the numbers of the few orders
/// that score best after the key's cost, `bits_of(number)`, is added. `order_of(number)` returns an
/// order in the form that `reorder` takes.
template <typename OrderOf, typename BitsOf>
std::vector<std::size_t> best_orders(const MovedText& moved, const Task& task, std::size_t count,
                                     OrderOf order_of, BitsOf bits_of) {
  constexpr std::size_t kRead = 200;  // The number of symbols scored at each end of a message.
  std::vector<int> costs;
  MovedText::Symbols plain(moved.messages[0].size());
  while (costs.size() < count && !task.executor.stop.stop_requested()) {
    const auto order = order_of(costs.size());
    int cost = units(bits_of(costs.size()));
    for (const MovedText::Symbols& message : moved.messages) {
      reorder<decltype(order), std::uint8_t>(order, Direction::decode, message, plain.data());
      QuadgramScorer scorer(*moved.table);
      for (std::size_t at = 0; at < message.size(); ++at) {
        if (at == kRead) at = std::max(at, message.size() - kRead);
        cost += scorer.add(plain[at]);
      }
    }
    costs.push_back(cost);
  }
  const std::size_t fewest = task.crib() != nullptr ? 64 : task.wanted;
  return shortlist(costs, units(tuning::kFinalistBits), fewest, 16);
}

}  // namespace untwist
