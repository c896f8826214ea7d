#include "core/ciphers/keys/columns.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <numeric>
#include <string>
#include <utility>

#include "core/ciphers/keys/word.hpp"
#include "core/error.hpp"

namespace untwist {
namespace {

ColumnOrder order_from_ranks(std::string_view key, const std::vector<std::uint64_t>& ranks) {
  ColumnOrder order(ranks.size(), SIZE_MAX);
  for (std::size_t column = 0; const std::uint64_t rank : ranks) {
    if (rank - 1 >= ranks.size() || order[rank - 1] != SIZE_MAX) {
      throw Failure(
          "the key {} must list each number from 1 to {} once; {} at position {} is repeated or "
          "out of range",
          excerpt(key), ranks.size(), rank, column + 1);
    }
    order[rank - 1] = column++;
  }
  return order;
}

}  // namespace

ColumnOrders::ColumnOrders(ColumnOrder order) {
  constexpr std::size_t kFewColumns = 64;
  orders_.push_back(std::move(order));
  while (orders_.back().size() > kFewColumns) {
    const std::size_t half = orders_.back().size() / 2;
    ColumnOrder fewer;
    std::ranges::copy_if(orders_.back(), std::back_inserter(fewer),
                         [half](std::size_t column) { return column < half; });
    orders_.push_back(std::move(fewer));
  }
}

ColumnOrder parse_column_order(const KeyOptions& options) {
  static const Alphabet usual("0123456789abcdefghijklmnopqrstuvwxyz");
  std::string key = *options[parameter::key];
  const Alphabet alphabet = options.symbols();
  const bool is_in_alphabet = is_word_of(key, alphabet);
  // Digits without separators are parsed as a keyword, so 312 means the same as 3,1,2.
  const auto ranks = parse_numbers(key, parse_unsigned);
  if (ranks && ranks->size() > 1) return order_from_ranks(key, *ranks);

  if (!is_in_alphabet) std::ranges::transform(key, key.begin(), to_lower);
  const auto allowed = [&] {
    return (alphabet.is_latin() ? "" : allowed_symbols(alphabet) + ", or ") +
           "letters from a to z and digits, or a column order such as 3,1,2";
  };
  const Indices symbols = symbols_of_word(key, is_in_alphabet ? alphabet : usual, allowed());
  ColumnOrder order(symbols.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t column) { return symbols[column]; });
  return order;
}

std::string format_column_order(std::vector<std::size_t> ranks) {
  for (std::size_t& rank : ranks) ++rank;
  return fmt::to_string(fmt::join(ranks, ","));
}

}  // namespace untwist
