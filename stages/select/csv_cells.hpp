// `--csv-field`, once the header has told which cells are meant.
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
  std::vector<Range> columns{};      ///< As `in_order` gives them.
  std::vector<std::size_t> keys{};   ///< The column of each key field.
  std::uint64_t separator_line = 0;  ///< Of the row that told the separator, if that is no header.
};

std::shared_ptr<const FieldSelector> csv_selector(const SelectionContext& context,
                                                  CsvLayout layout);

}  // namespace untwist
