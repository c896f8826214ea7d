#include "stages/select/csv_header.hpp"

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "core/text/unicode.hpp"
#include "stages/split/csv_framer.hpp"

namespace untwist {
namespace {

constexpr std::size_t kMaxTitleRows = 20;
constexpr std::size_t kMaxNames = 1 << 20;

bool same_but_for_case(std::string_view cell, std::string_view name) {
  if (std::ranges::equal(cell, name, {}, to_lower, to_lower)) return true;
  // A UTF-8 character has one to four bytes, so a cell over four times as long cannot match.
  if (is_ascii(name) || cell.size() > 4 * name.size() || !is_utf8(cell) || !is_utf8(name))
    return false;
  const auto folded = [](char32_t code) { return unicode::lowercase(unicode::uppercase(code)); };
  return std::ranges::equal(code_points(cell), code_points(name), {}, folded, folded);
}

/// Parses the option's value as a CSV row, so that a name can be quoted if it contains a comma or
/// looks like a number.
std::vector<Cell> items_of(const Buffer& list, std::string_view option, const Kernels& kernels) {
  CsvBitmaps commas(',', kernels);
  commas.cover(list.view());
  CellReader walk(list.view(), commas);
  std::vector<Cell> items;
  while (walk.next()) items.push_back(walk.cell());
  const auto is_empty = [](const Cell& item) { return !item.quoted && is_blank(item.text); };
  if (walk.syntax_error() != CellReader::SyntaxError::none ||
      std::ranges::any_of(items, is_empty)) {
    throw Failure("{} takes names or numbers, such as text or 2,4-5 or '\"Last, first\"', not {}",
                  option_ref(option), excerpt(list.view()));
  }
  return items;
}

std::string name_in(const Cell& cell) { return std::string(trim(cell.unescaped())); }

std::string in_a_list(const std::vector<std::string>& names) {
  constexpr std::size_t kShown = 100;
  std::string list;
  for (std::size_t i = 0; i < std::min(names.size(), kShown); ++i)
    list += (i == 0 ? "" : ", ") + excerpt(names[i]);
  return list + (names.size() > kShown ? ", ..." : "");
}

}  // namespace

CsvColumns::CsvColumns(const SelectionContext& context)
    : separator(context.options.delimiter_character()) {
  if (separator == '"') throw Failure("a quote cannot be the {} of CSV", option_ref("delimiter"));
  Buffer list;
  list.append(*context.options.csv_field);
  for (const Cell& item : items_of(list, "csv-field", *context.kernels)) {
    const auto range = item.quoted ? std::nullopt : parse_range(item.text, "csv-field");
    range ? numbered.push_back(*range) : names.push_back(name_in(item));
  }
  for (const std::string& key_field : context.key_fields) {
    list.resize(0);
    list.append(key_field);
    const std::vector<Cell> key = items_of(list, parameter::key_field.name, *context.kernels);
    if (key.size() > 1)
      throw Failure("{} takes one field, not {}", parameter::key_field.ref(), excerpt(key_field));
    keys.push_back({key[0].quoted ? std::nullopt : parse_key_number(key[0].text), names.size()});
    if (!keys.back().number) names.push_back(name_in(key[0]));
  }
  if (names.empty())
    normalize_ranges(numbered, key_columns({}));  // This throws if only keys are selected.
}

std::vector<std::size_t> CsvColumns::key_columns(std::span<const std::size_t> named_columns) const {
  std::vector<std::size_t> columns(keys.size());
  std::ranges::transform(keys, columns.begin(), [&](const KeyColumn& key) {
    return key.number ? *key.number : named_columns[key.name_index];
  });
  return columns;
}

void CsvHeader::take(std::string_view line, std::uint64_t number) {
  const std::uint64_t most = context_->options.max_record;
  line = content(line);
  if (quoted_) {
    row_.append("\n");
  } else {
    row_.resize(0);
    row_line_ = number;
    count_ = {};
  }
  if (row_.size() + line.size() > most) return fail(unclosed_row_error(row_line_, most));
  row_.append(line);
  count_.add(line);
  quoted_ =
      columns_->separator ? ends_quoted(line, quoted_, *columns_->separator) : count_.is_quoted();
  if (!quoted_) end_row(number + 1);
}

void CsvHeader::conclude() {
  if (done_) return;
  if (quoted_ && !found_ && !columns_->names.empty())
    return fail({Severity::fatal, row_line_,
                 "a quote opens in this row and never closes, so no header was found"});
  if (quoted_) end_row(body_line_);
  if (!done_) give_up();
}

void CsvHeader::end_row(std::uint64_t next_line) {
  const bool is_header = row_line_ <= context_->options.header;
  if (columns_->names.empty()) {
    look_for_separator(is_header);
  } else if ((!found_ || may_be_title_) && look_for_names()) {
    body_line_ = std::max(body_line_, next_line);
  }
  if (is_header) body_line_ = std::max(body_line_, next_line);
  done_ |= found_ && !may_be_title_ && next_line > context_->options.header;
  if (!done_ && !is_header && ++rows_passed_ > kMaxTitleRows) give_up();
}

// A row with no separator parses the same way whichever separator is chosen. So it can be skipped,
// unless its only cell is selected.
void CsvHeader::look_for_separator(bool is_header) {
  layout_.keys = columns_->key_columns({});
  layout_.columns = normalize_ranges(columns_->numbered, layout_.keys);
  const bool has_field = !is_header && !is_blank(row_.view()) && layout_.columns.front().first == 1;
  if (!columns_->separator && !count_.has_any() && !has_field) return;
  found_ = true;
  layout_.separator = columns_->separator.value_or(count_.commonest());
  if (!is_header && !columns_->separator) layout_.separator_line = row_line_;
}

bool CsvHeader::look_for_names() {
  CsvBitmaps bitmap(columns_->separator.value_or(count_.commonest()), *context_->kernels);
  bitmap.cover(row_.view());
  std::vector<std::string> cells;
  for (CellReader walk(row_.view(), bitmap); cells.size() < kMaxNames && walk.next();)
    cells.push_back(name_in(walk.cell()));

  std::vector<std::size_t> numbers;
  std::optional<std::string> missing;
  std::optional<std::string> repeated;
  for (const std::string& name : columns_->names) {
    const auto is_meant = [&](const std::string& cell) { return same_but_for_case(cell, name); };
    const auto first = std::ranges::find_if(cells, is_meant);
    if (first == cells.end()) missing = missing.value_or(name);
    if (first == cells.end()) continue;
    if (std::any_of(first + 1, cells.end(), is_meant)) repeated = name;
    numbers.push_back(first - cells.begin() + 1);
  }

  const HeaderScore score{numbers.size(), cells.size() - std::ranges::count(cells, "")};
  if (may_be_title_ && score.filled_cells > 0) {
    may_be_title_ = false;
    if (missing || repeated || score.filled_cells == 1) return false;
  }
  if (missing && (found_ || score <= best_)) return false;
  best_ = score;
  const auto error_for = [&](std::string_view problem, const std::string& name) {
    return InputDiagnostic{
        Severity::fatal, row_line_,
        fmt::format("{} {}; the header has {}", problem, excerpt(name), in_a_list(cells))};
  };
  if (missing) {
    missing_column_error_ = error_for("no column is called", *missing);
  } else if (repeated) {
    fail(error_for("give a number, since more than one column is called", *repeated));
  }
  if (missing || repeated) return false;

  may_be_title_ = score.filled_cells == 1;
  found_ = true;
  layout_.separator = bitmap.separator;
  layout_.keys = columns_->key_columns(numbers);
  std::vector<Range> ranges = columns_->numbered;
  for (const std::size_t number : numbers) ranges.push_back({number, number});
  try {
    layout_.columns = normalize_ranges(std::move(ranges), layout_.keys);
  } catch (const Failure& failure) {
    fail({Severity::fatal, row_line_, failure.what()});
  }
  return true;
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
  fault_ = std::move(diagnostic);
}

}  // namespace untwist
