#include "stages/select/csv_cells.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "core/text/line_endings.hpp"
#include "stages/split/csv_framer.hpp"

namespace untwist {
namespace {

/// Whether `text`, which follows a sign, is a number. A comma is accepted because spreadsheets in
/// many locales use a decimal comma.
bool is_amount(std::string_view text) {
  const std::size_t e = std::min(text.find_first_of("eE"), text.size());
  const std::string_view digits = text.substr(0, e);
  std::string_view exponent = e < text.size() ? text.substr(e + 1) : "0";
  if (exponent.starts_with('-') || exponent.starts_with('+')) exponent.remove_prefix(1);
  return std::ranges::any_of(digits, is_digit) &&
         digits.find_first_not_of("0123456789.,") == std::string_view::npos &&
         parse_unsigned(exponent).has_value();
}

constexpr AsciiSet kFormulaStarts([](char c) { return std::string_view("=+-@\t\r").find(c) < 6; });

/// Whether a spreadsheet would interpret `cell` as a formula.
bool is_formula(std::string_view cell) {
  if (cell.empty() || !kFormulaStarts.contains(cell[0])) return false;
  return (cell[0] != '+' && cell[0] != '-') || !is_amount(cell.substr(1));
}

/// Counts the line endings in `text`, which is a part of `row`.
std::uint64_t count_line_ends(std::string_view text, const Record& row) {
  const bool cr_ends_line = with_end(row.text).ends_with('\r');
  return std::ranges::count(
      with_lf_endings(text, cr_ends_line ? LineEndings::any : LineEndings::lf_or_crlf), '\n');
}

std::string formula_warning(bool decodes) {
  if (decodes) {
    return fmt::format(
        "a spreadsheet would run a decoded cell as a formula, so every such cell is prefixed with "
        "an apostrophe; {} turns that off",
        option_ref("raw-cells"));
  }
  return fmt::format(
      "a spreadsheet would run an encoded cell as a formula, but it is left unescaped so that "
      "it can be decoded; {} turns this warning off",
      option_ref("raw-cells"));
}

bool needs_quotes(char c, const CsvLayout& layout) {
  return c == layout.separator[0] || c == '"' || is_line_end(c);
}

PlainCharacters plain_in(const CsvLayout& layout) {
  const std::string_view other_separators =
      layout.quotes_others_until == UINT64_MAX ? layout.other_separators : "";
  const auto is_plain = [&](char c) {
    return !needs_quotes(c, layout) && other_separators.find(c) == std::string_view::npos;
  };
  PlainCharacters plain(is_plain, [](char c) { return !kFormulaStarts.contains(c) && c != '\\'; });
  for (const std::string_view escape : {"\"\"", "\n", "\r", "\t", ",", ";"})
    plain.escapes[escape[0]] = escape;
  return plain;
}

/// Without quotes, PostgreSQL reads an empty cell as NULL, and `\.` as the end of the data.
bool has_special_meaning(std::string_view cell) { return cell.empty() || cell == "\\."; }

/// Each field is the text of a cell. `Field::selector_data` is 1 if the cell is quoted, and 0
/// otherwise.
class CsvSelector final : public FieldSelector {
 public:
  CsvSelector(const FieldContext& context, CsvLayout layout)
      : FieldSelector(context, option_ref("csv-field", context.options.csv_field),
                      plain_in(layout)),
        layout_(std::move(layout)),
        need_quotes_([this](char c) { return needs_quotes(c, layout_); }),
        max_record_(context.options.max_record),
        guards_formulas_(!context.options.raw_cells),
        formula_warning_(formula_warning(decodes_)) {}

  std::unique_ptr<Framer> framer() const override {
    return std::make_unique<CsvFramer>(layout_.separator, max_record_, *kernels_);
  }

  void select(Batch& batch) const override {
    CsvBitmaps bitmap(layout_.separator, *kernels_);
    const auto prepare = [&](std::string_view text) { bitmap.cover(text); };
    select_each(batch, prepare, [&](std::string_view row) {
      CellReader reader(row, bitmap);
      for (std::size_t number = 0; const Range range : layout_.columns) {
        while (number < range.last) {
          if (number + 1 < range.first) number += reader.skip(range.first - number - 1);
          if (!reader.next()) break;
          if (++number >= range.first) add(reader.cell(), number, bitmap.quotes, batch.fields);
        }
      }
      reader.check_rest();
      if (reader.syntax_error() != CellReader::SyntaxError::none) [[unlikely]]
        refuse(reader.syntax_error(), {row.begin(), reader.cell().text.begin()}, batch);
    });
    // In the first rows, check each result for other possible separators. If those are quoted in
    // every row, the fast check already looks for them.
    if (!batch.records().empty() && batch.records()[0].line <= layout_.quotes_others_until &&
        layout_.quotes_others_until != UINT64_MAX) {
      for (Field& field : batch.fields.list) field.needs_full_check = true;
    }
  }

  Placement put(const Record& record, const Field& field, std::string_view result,
                Buffer& out) const override {
    const bool formula = guards_formulas_ && is_formula(result);
    const bool special = has_any(need_quotes_, result);
    const bool gains_quotes =
        field.selector_data == 0 &&
        (special || has_special_meaning(result) || has_wide_separator(result) ||
         (record.line <= layout_.quotes_others_until && adds_other_separator(field, result)));
    if (gains_quotes) out.append("\"");
    if (formula && decodes_) out.append("'");
    for (std::size_t at = 0; special && (at = result.find('"')) < result.size();
         result.remove_prefix(at + 1)) {
      out.append_padded(result.substr(0, at + 1));
      out.append("\"");
    }
    out.append_padded(result);
    if (gains_quotes) out.append("\"");
    if (!formula) return {};
    return {true, formula_warning_};
  }

 private:
  void add(CsvCell cell, std::size_t column, const CharacterBitmap& quotes,
           SelectedFields& fields) const {
    const std::string_view text = cell.escaped ? unescape(cell.text, quotes, fields) : cell.text;
    if (!fields.set_keys_at(column, layout_.keys, text))
      fields.add({.place = cell.text,
                  .selector_data = cell.quoted ? 1U : 0U,
                  .allows_escapes = cell.quoted},
                 text);
  }

  [[gnu::noinline]] static std::string_view unescape(std::string_view text,
                                                     const CharacterBitmap& quotes,
                                                     SelectedFields& fields) {
    return fields.keep(text.size(), [&](char* to) {
      for (const char* from = text.begin();;) {
        const char* const quote = quotes.find(from, text.end());
        to = copy_padded<64>({from, quote}, to);
        if (quote == text.end()) return to;
        *to++ = '"';
        from = quote + 2;
      }
    });
  }

  /// Rejects the row. `before` is its text up to the cell that has the syntax error.
  [[gnu::noinline]] static void refuse(CellReader::SyntaxError syntax_error,
                                       std::string_view before, Batch& batch) {
    const auto cause = [&] {
      return syntax_error == CellReader::SyntaxError::unclosed
                 ? "a quote opens in this line and never closes, so its row and all later lines "
                   "are copied"
                 : "a quoted cell that starts in this line has text after its closing quote; write "
                   "a quote inside it as \"\"";
    };
    batch.fields.refuse(cause, count_line_ends(before, batch.records()[batch.fields.record()]));
  }

  bool has_wide_separator(std::string_view result) const {
    return !is_ascii(layout_.separator) && result.find(layout_.separator) != std::string_view::npos;
  }

  bool adds_other_separator(const Field& field, std::string_view result) const {
    return std::ranges::any_of(layout_.other_separators, [&](char c) {
      return std::ranges::count(result, c) > std::ranges::count(field.place, c);
    });
  }

  CsvLayout layout_;
  AsciiSet need_quotes_;
  std::uint64_t max_record_;
  bool guards_formulas_;
  std::string formula_warning_;
};

}  // namespace

std::shared_ptr<const FieldSelector> csv_selector(const FieldContext& context, CsvLayout layout) {
  return std::make_shared<CsvSelector>(context, std::move(layout));
}

}  // namespace untwist
