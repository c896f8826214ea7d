#include "stages/text/parts/csv_framer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <utility>

namespace untwist {

Note endless_row_note(std::uint64_t line, std::uint64_t most) {
  return {Severity::error, line,
          fmt::format("this row has a quote that is still open after {} bytes; if it is not "
                      "missing its closing quote, --max-line raises that limit",
                      most)};
}

std::size_t CsvFramer::take(const Lines& lines, Batch& batch) {
  if (state_ == InputState::over) return lines.size();
  const auto is_row = [this](std::size_t, std::string_view line, Message&) {
    return !ends_quoted(line, false);
  };
  if (const std::size_t run = quoted_ ? 0 : batch.add_run(lines, is_row)) return run;

  if (quoted_ && kept_.size() + seen_.size() + without_cr(lines[0]).size() > max_row_) {
    batch.note(endless_row_note(first_line_, max_row_));
    state_ = InputState::over;
    quoted_ = false;
    return lines.size();
  }
  add_line(lines[0], lines.number(0));
  if (!quoted_) add_row(batch);
  return 1;
}

void CsvFramer::add_line(std::string_view line, std::uint64_t number) {
  if (!quoted_) first_line_ = number;
  seen_ = {seen_.empty() ? line.begin() : seen_.begin(), with_end(line).end()};
  quoted_ = ends_quoted(line, quoted_);
}

void CsvFramer::add_row(Batch& batch) {
  std::string_view row = std::exchange(seen_, {});
  if (!kept_.empty()) {
    kept_.append(row);
    joined_ = std::exchange(kept_, {});
    row = joined_.view();
    batch.ascii = false;
  }
  row.remove_suffix(1);
  batch.add({row, first_line_}, {row});
}

void CsvFramer::keep_unfinished() {
  if (!seen_.empty()) kept_.append(std::exchange(seen_, {}));
  joined_ = {};
}

void CsvFramer::finish(std::uint64_t /*last_line*/, Batch& batch) {
  if (std::exchange(quoted_, false)) add_row(batch);
}

// Nearly any line with a quote in it ends a row, whether it starts within quotes or not. So only
// the lines after the last such one need reading, and of those only the ones up to the last quote.
std::unique_ptr<Framer> CsvFramer::split(const Passage& passage, std::uint64_t /*tally*/) {
  const auto& lines = std::get<Lines>(passage);
  const std::string_view text = lines.text();
  // A long row is not worth copying for every block, and one near the limit has to be measured.
  if (state_ == InputState::over || kept_.size() > text.size() ||
      kept_.size() + text.size() > max_row_)
    return nullptr;
  auto before = std::make_unique<CsvFramer>(separator_, max_row_);
  before->quoted_ = quoted_;
  before->first_line_ = first_line_;
  if (quoted_) before->kept_.append(kept_.view());

  const auto* quote = static_cast<const char*>(memrchr(text.data(), '"', text.size()));
  const std::size_t end =
      quote == nullptr ? 0 : std::ranges::upper_bound(lines.bounds, quote) - lines.bounds.begin();
  std::size_t i = end;
  while (i > 0 && (ends_quoted(lines[i - 1], true) || ends_quoted(lines[i - 1], false))) --i;
  quoted_ &= i == 0;
  for (; i < end || (quoted_ && i < lines.size()); ++i) {
    if (!quoted_) forget_row();
    add_line(lines[i], lines.number(i));
  }
  if (!quoted_) forget_row();
  keep_unfinished();
  return before;
}

void CsvFramer::forget_row() {
  kept_.resize(0);
  seen_ = {};
}

}  // namespace untwist
