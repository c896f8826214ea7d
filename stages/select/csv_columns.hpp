// The columns that `--csv-field` and `--key-field` ask for, and the search for their names in a
// row.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "stages/select/field_selector.hpp"
#include "stages/select/ranges.hpp"

namespace untwist {

/// Measures how closely a row resembles the header.
struct HeaderScore {
  std::size_t wanted_names = 0;
  std::size_t filled_cells = 0;
  auto operator<=>(const HeaderScore&) const = default;
};

/// The requested names in one row, when it is divided by one separator.
struct NameSearch {
  std::string separator;
  HeaderScore score{};
  std::vector<std::size_t> columns{};
  bool has_all = true;
  std::optional<InputDiagnostic> error{};  ///< Set if a name is missing or repeated.
};

/// The columns and the separator that the options specify.
struct CsvColumns {
  /// Throws `Failure` for options that are invalid whatever the input.
  explicit CsvColumns(const FieldContext& context);

  /// A key field is given either by its column's number or by one of `names`.
  struct KeyColumn {
    std::optional<std::size_t> number;
    std::size_t name_index;
  };

  /// Returns the column of each key field, given the column of each of `names`.
  std::vector<std::size_t> key_columns(std::span<const std::size_t> named_columns) const;

  /// Looks for `names` in `row`, which is on `line` and must have the kernels' padding.
  NameSearch search_names(std::string with_separator, std::string_view row, std::uint64_t line,
                          const Kernels& kernels) const;

  std::optional<std::string> separator;
  std::vector<Range> numbered;
  std::vector<std::string> names;  ///< The names of the key fields come last.
  std::vector<KeyColumn> keys;
};

}  // namespace untwist
