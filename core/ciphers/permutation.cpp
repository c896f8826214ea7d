// The `permutation` cipher divides the message into rows and applies the same permutation to each.

#include "core/ciphers/keys/columns.hpp"
#include "core/ciphers/keys/word.hpp"
#include "core/ciphers/transforms/transposition.hpp"
#include "core/crack/solvers/transposition/column_order.hpp"
#include "core/crack/solvers/transposition/outer_order.hpp"
#include "core/recipe/registry.hpp"

namespace untwist::permutation {
namespace {

struct Route {
  ColumnOrders columns;

  void operator()(std::size_t count, auto visit) const {
    const ColumnOrder& order = columns.for_message_of(count);
    for (std::size_t row = 0, width = columns.width(); row < count; row += width) {
      for (const std::size_t column : order) {
        if (row + column < count) visit(row + column);
      }
    }
  }
};

Key parse_key(const KeyOptions& options, Direction direction) {
  return transposition_key(options, Move::letters, Route{ColumnOrders(parse_column_order(options))},
                           direction);
}

void search(const Task& task) {
  search_column_orders(task, moved_texts(task, Move::letters), Readout::by_rows);
}

void outer_search(const Task& task) { propose_column_orders(task, Readout::by_rows); }

}  // namespace

constinit const Cipher cipher{
    .name = "permutation",
    .kind = CipherKind::transposition,
    .summary = "reorders each block of the key's length in the key's order",
    .key_form = "a word, or the column order",
    .example_key = "3,1,2",
    .parameters = {&parameter::key, &parameter::alphabet, &parameter::unit, &parameter::move},
    .parse_key = parse_key,
    .random_key = random_word,
    .key_is_word = true,
    .search = simple_search<search, 30.0>,
    .outer_search = simple_search<outer_search, 200.0, 1000.0>,
    .in_auto = InAuto::for_inputs,
};

}  // namespace untwist::permutation
