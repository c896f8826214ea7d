#include "stages/select/csv_header.hpp"

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "stages/split/csv_framer.hpp"

namespace untwist {
namespace {

constexpr std::size_t kMaxTitleRows = 20;

}  // namespace

void CsvHeader::take(std::string_view line, std::uint64_t number) {
  const std::uint64_t most = context_->options.max_record;
  line = content(line);
  if (auto declared = number == 1 ? declared_separator(line) : std::nullopt)
    return take_declaration(std::move(*declared));
  if (quoted_) {
    row_.append("\n");
  } else {
    row_.resize(0);
    row_line_ = number;
    count_ = {};
  }
  // The rows that are being sampled are data, whose errors the framer reports in their turn.
  if (row_.size() + line.size() > most)
    return is_guessing() ? conclude() : fail(unclosed_row_error(row_line_, most));
  row_.append(line);
  count_.add(line);
  quoted_ = separator_ ? ends_quoted(line, quoted_, *separator_) : count_.is_quoted();
  if (!quoted_) end_row(number + 1);
}

void CsvHeader::take_declaration(std::string separator) {
  body_line_ = std::max<std::uint64_t>(body_line_, 2);
  if (!separator_) separator_ = std::move(separator);
  if (separator_ == "\"") fail({Severity::fatal, 1, "a quote cannot be the separator of CSV"});
}

void CsvHeader::conclude() {
  if (done_) return;
  if (quoted_ && !found_ && !columns_->names.empty())
    return fail({Severity::fatal, row_line_,
                 "a quote opens in this row and never closes, so no header was found"});
  if (quoted_) end_row(body_line_);
  if (is_guessing()) guess_now();
  if (!done_) give_up();
}

void CsvHeader::end_row(std::uint64_t next_line) {
  const bool is_header = row_line_ <= context_->options.header;
  if (columns_->names.empty()) {
    look_for_separator(is_header);
  } else if (is_guessing()) {
    if (!is_blank(row_.view())) guess_.add(count_, row_.size());
  } else if ((!found_ || may_be_title_) && look_for_names()) {
    body_line_ = std::max(body_line_, next_line);
  }
  if (is_header) body_line_ = std::max(body_line_, next_line);
  if (is_guessing()) {
    // Blank rows have to be held too, so their number is limited.
    constexpr std::uint64_t kMaxLines = 1000;
    if (is_header || (!guess_.is_complete() && row_line_ < body_line_ + kMaxLines)) return;
    guess_now();
    done_ = true;
  }
  done_ |= found_ && !may_be_title_ && next_line > context_->options.header;
  if (!done_ && !is_header && ++rows_passed_ > kMaxTitleRows) give_up();
}

// The guess starts at the last header line that has a separator. A row with none parses the same
// way whichever separator is chosen. So it can be skipped, unless its only cell is selected.
void CsvHeader::look_for_separator(bool is_header) {
  layout_.keys = columns_->key_columns({});
  layout_.columns = normalize_ranges(columns_->numbered, layout_.keys);
  if (separator_) {
    layout_.separator = *separator_;
    found_ = true;
    return;
  }
  const bool has_separator = !count_.found().empty();
  if (is_header && has_separator) guess_ = {};
  const bool counts_anyway = !is_header && (is_guessing() || layout_.columns.front().first == 1);
  if (is_blank(row_.view()) || !(has_separator || counts_anyway)) return;
  if (guess_.is_empty()) first_line_ = row_line_;
  guess_.add(count_, row_.size());
}

void CsvHeader::guess_now() {
  diagnostic_.reset();
  if (columns_->names.empty()) return guess_for_numbers();
  use_names(search_names(first_row_.view(), first_line_, guess_.best(first_separators_)),
            first_line_);
}

// Reading the output must give the same guess. A separator that the first row lacks fits worse, so
// a result in that row is quoted if it adds another separator.
void CsvHeader::guess_for_numbers() {
  const std::string best = guess_.best();
  layout_.other_separators = kUsualSeparators;
  const bool has_header = first_line_ <= context_->options.header;
  if (layout_.columns.back().last == 1 && !has_header &&
      (best.empty() || guess_.is_single_column(best[0]))) {
    layout_.separator = kNoSeparator;
    layout_.quotes_others_until = UINT64_MAX;
    return;
  }
  layout_.separator = best.empty() ? "," : best.substr(0, 1);
  layout_.quotes_others_until = first_line_;
  if (best.size() < 2) return;
  diagnostic_ = {
      Severity::input_error, first_line_,
      fmt::format("both {0} and {1} could be the separator, and {0} was used; give {2}",
                  excerpt(best.substr(0, 1)), excerpt(best.substr(1, 1)), option_ref("delimiter"))};
}

bool CsvHeader::look_for_names() {
  const std::string separators = count_.found();
  const NameSearch names = search_names(row_.view(), row_line_, separators);
  if (may_be_title_ && names.score.filled_cells > 0) {
    may_be_title_ = false;
    if (names.error || names.score.filled_cells == 1) return false;
  }
  if (!names.has_all) {
    if (found_ || names.score <= best_) return false;
    best_ = names.score;
    missing_column_error_ = *names.error;
    return false;
  }
  found_ = true;
  if (!separator_ && separators.size() > 1) {
    first_row_.append(row_.view());
    first_line_ = row_line_;
    first_separators_ = separators;
    guess_.add(count_, row_.size());
    return true;
  }
  may_be_title_ = names.score.filled_cells == 1;
  use_names(names, row_line_);
  done_ |= diagnostic_.has_value();
  return !names.error;
}

NameSearch CsvHeader::search_names(std::string_view row, std::uint64_t line,
                                   std::string_view separators) const {
  const auto search_by = [&](std::string separator) {
    return columns_->search_names(std::move(separator), row, line, *context_->kernels);
  };
  if (separator_ || separators.empty())
    return search_by(separator_.value_or(std::string(kNoSeparator)));
  NameSearch best = search_by({separators[0]});
  for (const char separator : separators.substr(1)) {
    NameSearch other = search_by({separator});
    if (other.score.wanted_names > best.score.wanted_names) best = std::move(other);
  }
  return best;
}

// Under a header of one cell, a comma is text. But other readers would still divide a row there.
void CsvHeader::use_names(const NameSearch& names, std::uint64_t line) try {
  diagnostic_ = names.error;
  if (names.error) return;
  const bool has_one_column = names.separator == kNoSeparator;
  layout_ = {.separator = names.separator,
             .keys = columns_->key_columns(names.columns),
             .other_separators = has_one_column ? "," : "",
             .quotes_others_until = has_one_column ? UINT64_MAX : 0};
  std::vector<Range> ranges = columns_->numbered;
  for (const std::size_t column : names.columns) ranges.push_back({column, column});
  layout_.columns = normalize_ranges(std::move(ranges), layout_.keys);
} catch (const Failure& failure) {
  diagnostic_ = {Severity::fatal, line, failure.what()};
}

// Ends the search for the header. A missing header is no error if the columns are given by number,
// or if the input consists of only a few blank rows.
void CsvHeader::give_up() {
  done_ = true;
  if (found_ || columns_->names.empty()) return;
  if (best_ != HeaderScore{}) return fail(missing_column_error_);
  if (rows_passed_ > kMaxTitleRows)
    fail({Severity::fatal, 0, "no header was found, since the first rows are all empty"});
}

void CsvHeader::fail(InputDiagnostic diagnostic) {
  done_ = true;
  diagnostic_ = std::move(diagnostic);
}

}  // namespace untwist
