#include "stages/split/csv_framer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "core/option_ref.hpp"

namespace untwist {

InputDiagnostic unclosed_row_error(std::uint64_t line, std::uint64_t most) {
  return {Severity::fatal, line,
          fmt::format("this row has a quote that is still open after {} bytes; add the closing "
                      "quote, or raise {} if the cell really is that long",
                      most, option_ref("max-line"))};
}

std::size_t CsvFramer::take(const Lines& lines, Batch& batch) {
  if (state_ == InputState::aborted) return lines.size();
  const auto is_row = [this](std::size_t, std::string_view line, Message&) {
    return !ends_quoted(line, false);
  };
  if (const std::size_t run = quoted_ ? 0 : batch.add_run(lines, is_row)) return run;
  return take_long_rows(lines, batch);
}

// One row of several lines is often followed by more, so this takes rows of any kind for a while.
std::size_t CsvFramer::take_long_rows(const Lines lines, Batch& batch) {
  constexpr std::size_t kMostLines = 32;
  const std::size_t count = std::min(lines.size(), kMostLines);
  quotes_.cover(lines.slice(0, count).text());
  const auto find_quote = [this](const char* from, const char* end) {
    return quotes_.find(from, end);
  };
  std::size_t i = 0;
  for (; i < count && batch.is_open(); ++i) {
    if (quoted_ && row_.size() + without_cr(lines[i]).size() > max_record_) {
      batch.report(unclosed_row_error(row_.first_line(), max_record_));
      state_ = InputState::aborted;
      quoted_ = false;
      return lines.size();
    }
    row_.add(lines.slice(i, i + 1));
    quoted_ = follow_quotes(content(lines[i]), quoted_, separator_, find_quote);
    if (!quoted_) row_.close(batch);
  }
  return i;
}

void CsvFramer::finish(std::uint64_t /*last_line*/, Batch& batch) {
  if (std::exchange(quoted_, false)) row_.close(batch);
}

// Nearly every line that contains a quote ends outside quotes, whether or not it starts inside
// them. So only the lines after the last such line affect the state, and the search for that line
// can start at the last quote in the block.
std::unique_ptr<Framer> CsvFramer::split(const LineRange& range, std::uint64_t /*tally*/) {
  const auto& lines = std::get<Lines>(range);
  const std::string_view text = lines.text();
  if (state_ == InputState::aborted || !row_.allows_split(text.size(), max_record_)) return nullptr;
  auto before = std::make_unique<CsvFramer>(separator_, max_record_, *kernels_);
  before->quoted_ = quoted_;
  before->row_ = row_.copy();

  const auto* quote = static_cast<const char*>(memrchr(text.data(), '"', text.size()));
  const std::size_t end =
      quote == nullptr ? 0 : std::ranges::upper_bound(lines.bounds, quote) - lines.bounds.begin();
  std::size_t i = end;
  while (i > 0 && (ends_quoted(lines[i - 1], true) || ends_quoted(lines[i - 1], false))) --i;
  quoted_ &= i == 0;
  for (; i < end || (quoted_ && i < lines.size()); ++i) {
    if (!quoted_) row_.forget();
    row_.add(lines.slice(i, i + 1));
    quoted_ = ends_quoted(lines[i], quoted_);
  }
  if (!quoted_) row_.forget();
  keep_unfinished();
  return before;
}

}  // namespace untwist
