// Determines the separator and the selected columns from the first rows of a CSV input.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "stages/select/csv.hpp"
#include "stages/select/csv_cells.hpp"
#include "stages/select/csv_columns.hpp"
#include "stages/select/csv_separator.hpp"

namespace untwist {

/// Pass an input's lines to `take` until `is_done` returns true.
class CsvHeader {
 public:
  /// Both arguments must outlive this object.
  CsvHeader(const CsvColumns& columns, const FieldContext& context)
      : columns_(&columns),
        context_(&context),
        separator_(columns.separator),
        body_line_(context.options.header + 1) {}

  /// `line` must be as returned by `Lines::operator[]`.
  void take(std::string_view line, std::uint64_t number);
  /// Called when there are no more lines.
  void conclude();

  /// Whether it is only waiting for more rows to confirm its guess of the separator.
  bool is_guessing() const { return !done_ && !guess_.is_empty(); }
  /// Sets `layout` and `diagnostic` from the rows so far. It may then be given further lines.
  void guess_now();

  bool is_done() const { return done_; }
  // `diagnostic` and `layout` hold the outcome once `is_done` returns true. The layout is unusable
  // if the diagnostic is fatal.
  const std::optional<InputDiagnostic>& diagnostic() const { return diagnostic_; }
  const CsvLayout& layout() const { return layout_; }
  /// The first line of the data. Earlier lines are copied unchanged. The value never decreases.
  std::uint64_t body_line() const { return body_line_; }

 private:
  void take_declaration(std::string separator);
  void end_row(std::uint64_t next_line);
  void look_for_separator(bool is_header);
  void guess_for_numbers();
  /// Returns whether the current row has all the requested column names.
  bool look_for_names();
  /// Tries each of `separators`, or else the known one, and returns the best outcome.
  NameSearch search_names(std::string_view row, std::uint64_t line,
                          std::string_view separators) const;
  void use_names(const NameSearch& names, std::uint64_t line);
  void give_up();
  void fail(InputDiagnostic diagnostic);

  const CsvColumns* columns_;
  const FieldContext* context_;
  std::optional<std::string> separator_;  ///< Set if the user or the input has named it.

  // The row that is being read.
  Buffer row_;
  std::uint64_t row_line_ = 0;
  SeparatorCount count_;
  bool quoted_ = false;

  std::size_t rows_passed_ = 0;  ///< The number of rows examined, excluding those of `--header`.
  HeaderScore best_;
  InputDiagnostic
      missing_column_error_{};  ///< The error for the row that most resembles the header.

  SeparatorGuess guess_;
  // The first row that `guess_` has seen. It is the header if the columns have names.
  Buffer first_row_;
  std::uint64_t first_line_ = 0;
  std::string first_separators_;

  bool found_ = false;
  /// Set if the header found so far has only one non-empty cell. That row is treated as a title
  /// instead if the next non-empty row has the same name along with other cells.
  bool may_be_title_ = false;
  bool done_ = false;
  CsvLayout layout_;
  std::uint64_t body_line_;
  std::optional<InputDiagnostic> diagnostic_;
};

}  // namespace untwist
