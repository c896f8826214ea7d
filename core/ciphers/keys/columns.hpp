// Keys that specify the order in which columns are read. Such a key is either a keyword or a list
// of each column's rank.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/recipe/key_options.hpp"

namespace untwist {

/// The zero-based column indices, in the order in which the columns are read.
using ColumnOrder = std::vector<std::size_t>;

/// Lists only about as many columns as a message fills, so that a long key costs a short message
/// nothing.
class ColumnOrders {
 public:
  explicit ColumnOrders(ColumnOrder order);

  std::size_t width() const { return orders_[0].size(); }
  /// Returns the columns in reading order. It may leave out any that are numbered `count` or more.
  const ColumnOrder& for_message_of(std::size_t count) const {
    std::size_t level = 0;
    while (level + 1 < orders_.size() && orders_[level + 1].size() >= count) ++level;
    return orders_[level];
  }

 private:
  std::vector<ColumnOrder> orders_;  ///< Each has the first half of the previous one's columns.
};

/// A keyword's symbols are ranked in the order of the alphabet if it contains them all, and
/// otherwise in the order 0-9, a-z. Equal symbols are ranked from left to right. Throws `Failure`
/// if the key is neither such a keyword nor a valid list of ranks.
ColumnOrder parse_column_order(const KeyOptions& options);

/// Formats zero-based `ranks` as a key, in which ranks start at 1.
std::string format_column_order(std::vector<std::size_t> ranks);

}  // namespace untwist
