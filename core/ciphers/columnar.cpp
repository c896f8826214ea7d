// The `columnar` cipher writes the message in rows and reads it out column by column.

#include <algorithm>
#include <numeric>

#include "core/ciphers/keys/columns.hpp"
#include "core/ciphers/keys/word.hpp"
#include "core/ciphers/transforms/transposition.hpp"
#include "core/crack/solvers/transposition/column_order.hpp"
#include "core/crack/solvers/transposition/outer_order.hpp"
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
void search_plain_order(const Task& task, const MovedText& moved) {
  const SearchOptions& options = task.context.options;
  const std::size_t first = std::max<std::size_t>(options.min_key_length, 2);
  const std::size_t end =
      std::min({moved.messages[0].size(), first + keys_in_budget(task.context, moved),
                options.fixes_key_length ? options.max_key_length + 1 : SIZE_MAX});
  const auto order_of = [&](std::size_t i) {
    ColumnOrder order(first + i);
    std::iota(order.begin(), order.end(), 0);
    return order;
  };
  const auto route_of = [&](std::size_t i) { return Route{ColumnOrders(order_of(i))}; };
  const auto bits_of = [&](std::size_t i) { return 2 + width_bits(first + i); };
  for (const std::size_t i :
       best_orders(moved, task, end - std::min(first, end), route_of, bits_of))
    offer_key(task, moved.framing, {format_column_order(order_of(i)), bits_of(i)});
}

void search(const Task& task) {
  const std::vector<MovedText> texts = moved_texts(task, Move::letters);
  for (const MovedText& moved : texts) search_plain_order(task, moved);
  search_column_orders(task, texts, Readout::by_columns);
}

void outer_search(const Task& task) { propose_column_orders(task, Readout::by_columns); }

}  // namespace

constinit const Cipher cipher{
    .name = "columnar",
    .kind = CipherKind::transposition,
    .summary = "writes the text in rows, and reads the columns in the key's order",
    .key_form = "a word, or the column order",
    .example_key = "zebras",
    .parameters = {&parameter::key, &parameter::alphabet, &parameter::unit, &parameter::move},
    .parse_key = parse_key,
    .random_key = random_word,
    .key_is_word = true,
    .search = simple_search<search, 40.0>,
    .outer_search = simple_search<outer_search, 250.0, 1100.0>,
    .in_auto = InAuto::for_inputs,
};

}  // namespace untwist::columnar
