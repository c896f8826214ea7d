// The `columnar` cipher writes the message in rows and reads it out column by column.

#include <algorithm>
#include <numeric>

#include "core/ciphers/keys/columns.hpp"
#include "core/ciphers/keys/word.hpp"
#include "core/ciphers/transforms/transposition.hpp"
#include "core/crack/solvers/transposition/turns.hpp"
#include "core/recipe/registry.hpp"

namespace untwist::columnar {
namespace {

struct Route {
  ColumnOrders columns;

  void operator()(std::size_t count, auto visit) const {
    const std::size_t width = columns.width();
    for (const std::size_t column : columns.for_message_of(count)) {
      for (std::size_t place = column; place < count; place += width) visit(place);
    }
  }
};

Key parse_key(const KeyOptions& options, Direction direction) {
  return transposition_key(options, Move::letters, Route{ColumnOrders(parse_column_order(options))},
                           direction);
}

/// Tries the keys that read the columns from left to right. There is only one such key for each
/// width, so large widths can be tried too.
void search_plain_order(const SearchContext& context, const Shuffle& shuffle, const Task& task,
                        Ranking& ranking) {
  const SearchOptions& options = context.options;
  const std::size_t first = std::max<std::size_t>(options.min_key_length, 2);
  const std::size_t end =
      std::min({shuffle.messages[0].size(), first + keys_in_budget(context, shuffle),
                options.fixes_key_length ? options.max_key_length + 1 : SIZE_MAX});
  const auto order_of = [&](std::size_t i) {
    ColumnOrder order(first + i);
    std::iota(order.begin(), order.end(), 0);
    return order;
  };
  const auto route_of = [&](std::size_t i) { return Route{ColumnOrders(order_of(i))}; };
  const auto bits_of = [&](std::size_t i) { return 2 + width_bits(first + i); };
  for (const std::size_t i : sift(shuffle, task, end - std::min(first, end), route_of, bits_of))
    offer_key(context, shuffle.framing, {format_column_order(order_of(i)), bits_of(i)}, task.puzzle,
              ranking);
}

void search(const SearchContext& context, const Task& task, Ranking& ranking) {
  const std::vector<Shuffle> shuffles = shuffles_of(context, task.puzzle, Move::letters);
  for (const Shuffle& shuffle : shuffles) search_plain_order(context, shuffle, task, ranking);
  search_turns(context, shuffles, Readout::by_columns, task, ranking);
}

}  // namespace

constinit const Cipher cipher{
    .name = "columnar",
    .summary = "writes rows, and reads their columns in the key's order",
    .key_form = "a word, or the column order",
    .example_key = "zebras",
    .parameters = {&parameter::key, &parameter::alphabet, &parameter::unit, &parameter::move},
    .parse_key = parse_key,
    .random_key = random_word,
    .draws_words = true,
    .search = simple_search<search, Search::Cost::short_climb>,
    .in_auto = InAuto::for_inputs,
};

}  // namespace untwist::columnar
