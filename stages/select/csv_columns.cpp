#include "stages/select/csv_columns.hpp"

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "core/text/unicode.hpp"
#include "stages/select/csv.hpp"

namespace untwist {
namespace {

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
std::vector<CsvCell> items_of(const Buffer& list, std::string_view option, const Kernels& kernels) {
  CsvBitmaps commas(",", kernels);
  commas.cover(list.view());
  CellReader reader(list.view(), commas);
  std::vector<CsvCell> items;
  while (reader.next()) items.push_back(reader.cell());
  const auto is_empty = [](const CsvCell& item) { return !item.quoted && is_blank(item.text); };
  if (reader.syntax_error() != CellReader::SyntaxError::none ||
      std::ranges::any_of(items, is_empty)) {
    throw Failure("{} takes names or numbers, such as text or 2,4-5 or '\"Last, first\"', not {}",
                  option_ref(option), excerpt(list.view()));
  }
  return items;
}

std::string name_in(const CsvCell& cell) { return std::string(trim(cell.unescaped())); }

std::string in_a_list(const std::vector<std::string>& names) {
  constexpr std::size_t kShown = 100;
  std::string list;
  for (std::size_t i = 0; i < std::min(names.size(), kShown); ++i)
    list += (i == 0 ? "" : ", ") + excerpt(names[i]);
  return list + (names.size() > kShown ? ", ..." : "");
}

}  // namespace

CsvColumns::CsvColumns(const FieldContext& context) {
  if (const auto delimiter = context.options.delimiter_character())
    separator.emplace(1, *delimiter);
  if (separator == "\"") throw Failure("a quote cannot be the {} of CSV", option_ref("delimiter"));
  Buffer list;
  list.append(*context.options.csv_field);
  for (const CsvCell& item : items_of(list, "csv-field", *context.kernels)) {
    const auto range = item.quoted ? std::nullopt : parse_range(item.text, "csv-field");
    range ? numbered.push_back(*range) : names.push_back(name_in(item));
  }
  for (const std::string& key_field : context.key_fields) {
    list.resize(0);
    list.append(key_field);
    const std::vector<CsvCell> key = items_of(list, parameter::key_field.name, *context.kernels);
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

NameSearch CsvColumns::search_names(std::string with_separator, std::string_view row,
                                    std::uint64_t line, const Kernels& kernels) const {
  NameSearch found{std::move(with_separator)};
  CsvBitmaps bitmap(found.separator, kernels);
  bitmap.cover(row);
  std::vector<std::string> cells;
  for (CellReader reader(row, bitmap); cells.size() < kMaxNames && reader.next();)
    cells.push_back(name_in(reader.cell()));

  const auto refuse = [&](std::string_view problem, const std::string& name,
                          std::string_view advice = {}) {
    found.error = {Severity::fatal, line,
                   fmt::format("{} {}{}; the header has {}", problem, excerpt(name), advice,
                               in_a_list(cells))};
  };
  for (const std::string& name : names) {
    const auto is_meant = [&](const std::string& cell) { return same_but_for_case(cell, name); };
    const auto first = std::ranges::find_if(cells, is_meant);
    if (first == cells.end()) {
      if (std::exchange(found.has_all, false)) refuse("no column is called", name);
      continue;
    }
    if (found.has_all && std::any_of(first + 1, cells.end(), is_meant))
      refuse("more than one column is called", name, ", so select it by number");
    found.columns.push_back(first - cells.begin() + 1);
  }
  found.score = {found.columns.size(), cells.size() - std::ranges::count(cells, "")};
  return found;
}

}  // namespace untwist
