// `columnar`: the message is written in rows, and read column by column.

#include "core/keys/columns.hpp"
#include "core/keys/word.hpp"
#include "core/registry.hpp"
#include "core/transforms/transposition.hpp"

namespace untwist::columnar {
namespace {

struct Route {
  ColumnOrder order;

  void operator()(std::size_t count, auto visit) const {
    for (const std::size_t column : order) {
      for (std::size_t place = column; place < count; place += order.size()) visit(place);
    }
  }
};

Key parse_key(const KeyOptions& options, Direction direction) {
  return transposition_key(options, Move::letters, Route{parse_column_order(options)}, direction);
}

}  // namespace

constinit const Cipher cipher{
    .name = "columnar",
    .summary = "writes rows, and reads their columns in the key's order",
    .key_form = "a word, or each column's turn",
    .example_key = "zebras",
    .options = {&KeyOptions::key, &KeyOptions::alphabet, &KeyOptions::unit, &KeyOptions::move},
    .parse_key = parse_key,
    .random_key = random_word,
    .draws_words = true,
};

}  // namespace untwist::columnar
