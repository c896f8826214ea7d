// The CSV form of a manifest. Its header and its separator are found as for `--csv-field`.

#include <algorithm>
#include <optional>
#include <utility>

#include "core/error.hpp"
#include "stages/manifest/rows.hpp"
#include "stages/select/csv_header.hpp"

namespace untwist {
namespace {

struct RowCell {
  std::string text;
  bool is_quoted;

  bool is_padded() const { return !is_quoted && trim(text) != text; }
};

std::vector<RowCell> cells_of(const Buffer& row, std::string_view separator) {
  CsvBitmaps bitmaps(separator, best_kernels());
  bitmaps.cover(row.view());
  std::vector<RowCell> cells;
  CellReader reader(row.view(), bitmaps);
  while (reader.next()) cells.push_back({reader.cell().unescaped(), reader.cell().quoted});
  if (reader.syntax_error() == CellReader::SyntaxError::unclosed)
    throw Failure("a quote opens in this row and never closes");
  if (reader.syntax_error() == CellReader::SyntaxError::text_after_quote)
    throw Failure("text follows a closing quote; write a quote inside a quoted cell as \"\"");
  return cells;
}

/// Returns the row that starts at `lines[next]`, and advances `next` past it.
Buffer take_row(std::span<const std::string_view> lines, std::size_t& next,
                std::string_view separator) {
  Buffer row;
  for (bool quoted = false; next < lines.size(); row.append("\n")) {
    row.append(lines[next]);
    quoted = ends_quoted(lines[next++], quoted, separator);
    if (!quoted) break;
  }
  return row;
}

std::vector<std::string> column_names(const std::vector<RowCell>& header) {
  std::vector<std::string> names;
  for (const RowCell& cell : header) {
    const std::string name = normal_column_name(cell.text);
    if (!name.empty() && std::ranges::count(names, name) > 0)
      throw Failure("more than one column is called {}", excerpt(name));
    names.push_back(name);
  }
  return names;
}

// A space may be part of a key or an alphabet. So those two cells are trimmed only if they are
// blank, or if the row's file or cipher is padded too.
void remove_padding(std::vector<RowCell>& cells, const std::vector<std::string>& names) {
  const auto is_name = [&](std::size_t i) { return names[i] == "file" || names[i] == "cipher"; };
  bool is_padded = false;
  for (std::size_t i = 0; i < cells.size(); ++i) is_padded |= is_name(i) && cells[i].is_padded();
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const bool may_matter = names[i] == parameter::key.name || names[i] == parameter::alphabet.name;
    if (!cells[i].is_quoted && (is_padded || !may_matter || is_blank(cells[i].text)))
      cells[i].text = std::string(trim(cells[i].text));
  }
}

}  // namespace

void ManifestRows::parse_csv(std::string_view text) {
  const std::vector<std::string_view> lines = split_lines(text);
  const FieldContext context{
      {.csv_field = "file,cipher"}, Direction::decode, false, &best_kernels()};
  const CsvColumns columns(context);
  CsvHeader header(columns, context);
  for (std::size_t i = 0; i < lines.size() && !header.is_done(); ++i) header.take(lines[i], i + 1);
  header.conclude();
  if (const auto& error = header.diagnostic()) {
    line = error->line;
    throw Failure("{}", error->text);
  }

  const std::string& separator = header.layout().separator;
  std::vector<std::string> names;
  for (std::size_t next = 0; next < lines.size() && !separator.empty();) {
    line = next + 1;
    const Buffer row_text = take_row(lines, next, separator);
    if (next + 1 < header.body_line()) continue;
    std::vector<RowCell> cells = cells_of(row_text, separator);
    if (next + 1 == header.body_line()) {
      names = column_names(cells);
      continue;
    }
    names.resize(std::max(names.size(), cells.size()));
    remove_padding(cells, names);
    std::optional<ManifestRow> row;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (cells[i].text.empty()) continue;
      if (!row) row = defaults;
      if (names[i].empty() && i > 0)
        throw Failure(
            "the cell {} is in a column that the header does not name; put quotes around a cell "
            "that contains {}",
            excerpt(cells[i].text), excerpt(separator));
      if (!names[i].empty()) set(*row, names[i], cells[i].text);
    }
    if (row) add(std::move(*row));
  }
}

}  // namespace untwist
