// The selector for `--csv-field`, which is created once the header has determined the columns.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "stages/select/field_selector.hpp"
#include "stages/select/ranges.hpp"

namespace untwist {

struct CsvLayout {
  char separator = ',';
  std::vector<Range> columns{};     ///< The selected columns, as returned by `normalize_ranges`.
  std::vector<std::size_t> keys{};  ///< The column of each key field.
  /// The line number of the row from which the separator was detected. It is 0 if that row is a
  /// header, or if the user gave the separator.
  std::uint64_t separator_line = 0;
};

std::shared_ptr<const FieldSelector> csv_selector(const SelectionContext& context,
                                                  CsvLayout layout);

}  // namespace untwist
