// Splits CSV into rows. A row spans several lines if a quoted cell contains line endings.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "stages/select/csv.hpp"
#include "stages/split/framer.hpp"
#include "stages/split/open_record.hpp"

namespace untwist {

/// Returns the error for a row that starts at `line` and is still open after `most` bytes.
InputDiagnostic unclosed_row_error(std::uint64_t line, std::uint64_t most);

/// Does not validate rows. A row whose quote never closes is passed on like any other record.
class CsvFramer final : public Framer {
 public:
  CsvFramer(std::string_view separator, std::uint64_t max_record, const Kernels& kernels)
      : separator_(separator),
        max_record_(max_record),
        kernels_(&kernels),
        quotes_('"', '"', kernels) {}

  void keep_unfinished() override { row_.keep_unfinished(); }
  bool is_within_record() const override { return quoted_; }

  void finish(std::uint64_t last_line, Batch& batch) override;
  std::unique_ptr<Framer> split(const LineRange& range, std::uint64_t tally) override;
  InputState state() const override { return state_; }

 private:
  std::size_t take(const Lines& lines, Batch& batch) override;
  bool ends_quoted(std::string_view line, bool quoted) const {
    return untwist::ends_quoted(content(line), quoted, separator_);
  }
  std::size_t take_long_rows(Lines lines, Batch& batch);

  std::string separator_;
  std::uint64_t max_record_;
  const Kernels* kernels_;
  CharacterBitmap quotes_;
  InputState state_ = InputState::reading;
  OpenRecord row_;
  bool quoted_ = false;  ///< Whether `row_` ends inside quotes, and so continues on the next line.
};

}  // namespace untwist
