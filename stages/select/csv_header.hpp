// Learns from the first rows of CSV what parts its cells, and which of them are meant.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "stages/select/csv.hpp"
#include "stages/select/csv_cells.hpp"

namespace untwist {

/// What the options ask for.
struct CsvColumns {
  /// Throws `Failure` for options that no input could make right.
  explicit CsvColumns(const SelectionContext& context);

  /// A key field is given either by its column's number or by one of `names`.
  struct KeyColumn {
    std::optional<std::size_t> number;
    std::size_t name_index;
  };

  /// Returns the column of each key field, given the column of each of `names`.
  std::vector<std::size_t> key_columns(std::span<const std::size_t> named_columns) const;

  std::optional<char> separator;
  std::vector<Range> numbered;
  std::vector<std::string> names;  ///< The names of the key fields come last.
  std::vector<KeyColumn> keys;
};

/// It takes an input's lines until it `is_done`.
class CsvHeader {
 public:
  /// Both must outlive it.
  CsvHeader(const CsvColumns& columns, const SelectionContext& context)
      : columns_(&columns), context_(&context), body_line_(context.options.header + 1) {}

  /// `line` is as `Lines` gives it.
  void take(std::string_view line, std::uint64_t number);
  /// No more lines will come.
  void conclude();

  bool is_done() const { return done_; }
  // These two tell the outcome.
  const std::optional<InputDiagnostic>& fault() const { return fault_; }
  const CsvLayout& layout() const { return layout_; }
  /// The lines before this one are just copied. It only grows.
  std::uint64_t body_line() const { return body_line_; }

 private:
  /// A row that might be the header.
  struct HeaderScore {
    std::size_t wanted_names = 0;
    std::size_t filled_cells = 0;
    auto operator<=>(const HeaderScore&) const = default;
  };

  void end_row(std::uint64_t next_line);
  void look_for_separator(bool is_header);
  /// Returns whether the row has them all.
  bool look_for_names();
  void give_up();
  void fail(InputDiagnostic diagnostic);

  const CsvColumns* columns_;
  const SelectionContext* context_;

  // The row that is being read.
  Buffer row_;
  std::uint64_t row_line_ = 0;
  SeparatorCount count_;
  bool quoted_ = false;

  std::size_t rows_passed_ = 0;  ///< Not counting those of --header.
  HeaderScore best_;
  InputDiagnostic lacking_{};  ///< What is wrong with the row that is most like the header.

  bool found_ = false;
  /// What was found has only one cell. It is a title after all, if the next row has its name too
  /// and others beside it.
  bool may_be_title_ = false;
  bool done_ = false;
  CsvLayout layout_;
  std::uint64_t body_line_;
  std::optional<InputDiagnostic> fault_;
};

}  // namespace untwist
