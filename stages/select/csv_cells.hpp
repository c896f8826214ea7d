// The selector for `--csv-field`, which is created once the header has determined the columns.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "stages/select/field_selector.hpp"
#include "stages/select/ranges.hpp"

namespace untwist {

struct CsvLayout {
  std::string separator = ",";
  std::vector<Range> columns{};     ///< The selected columns, as returned by `normalize_ranges`.
  std::vector<std::size_t> keys{};  ///< The column of each key field.
  /// Other characters that a reader might take for the separator. A cell is quoted if its result
  /// adds one, up to line `quotes_others_until`.
  std::string_view other_separators{};
  std::uint64_t quotes_others_until = 0;
};

std::shared_ptr<const FieldSelector> csv_selector(const FieldContext& context, CsvLayout layout);

}  // namespace untwist
