#include "stages/select/csv_cells.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "stages/split/csv_framer.hpp"

namespace untwist {
namespace {

/// Takes what follows a sign. Spreadsheets of many countries have a decimal comma.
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

/// Whether a spreadsheet would take it for a formula.
bool is_formula(std::string_view cell) {
  if (cell.empty() || !kFormulaStarts.contains(cell[0])) return false;
  return (cell[0] != '+' && cell[0] != '-') || !is_amount(cell.substr(1));
}

std::uint64_t count_line_ends(std::string_view text) {
  std::uint64_t count = 0;
  for (std::size_t i = 0; i < text.size(); ++i)
    count += text[i] == '\r' || (text[i] == '\n' && (i == 0 || text[i - 1] != '\r')) ? 1 : 0;
  return count;
}

bool needs_quotes(char c, char separator) { return c == separator || c == '"' || is_line_end(c); }

/// A part is the text of a cell, and its `form` is 1 if that stands between quotes.
class CsvPicker final : public Picker {
 public:
  CsvPicker(const PickContext& context, CsvLayout layout)
      : Picker(context, "--csv-field " + shell_word(*context.options.csv_field),
               PlainCharacters([&](char c) { return !needs_quotes(c, layout.separator); },
                               [](char c) { return !kFormulaStarts.contains(c); })),
        layout_(std::move(layout)),
        need_quotes_([this](char c) { return needs_quotes(c, layout_.separator); }),
        max_record_(context.options.max_record),
        heeds_formulas_(!context.options.raw_cells),
        decodes_(context.direction == Direction::decode) {}

  std::unique_ptr<Framer> framer() const override {
    return std::make_unique<CsvFramer>(layout_.separator, max_record_);
  }

  void pick(Batch& batch) const override {
    CsvMarks marks(layout_.separator, *kernels_);
    const auto prepare = [&](std::string_view text) { marks.cover(text); };
    pick_each(batch, prepare, [&](std::string_view row) {
      CellWalk walk(row, marks);
      for (std::size_t number = 0; const Range range : layout_.columns) {
        while (number < range.last) {
          if (number + 1 < range.first) number += walk.skip(range.first - number - 1);
          if (!walk.next()) break;
          if (++number >= range.first) add(walk.cell(), number == layout_.key, batch.parts);
        }
      }
      walk.check_rest();
      if (walk.flaw() != CellWalk::Flaw::none) [[unlikely]]
        refuse(walk.flaw(), {row.begin(), walk.cell().text.begin()}, batch.parts);
    });
    // The row that told the separator is the first that has a part.
    if (!batch.records().empty() && batch.records()[0].line <= layout_.telling_line) {
      for (Part& part : batch.parts.list) part.needs_care = true;
    }
  }

  Placed put(const Record& record, const Part& part, std::string_view result,
             Buffer& out) const override {
    const bool formula = heeds_formulas_ && is_formula(result);
    const bool special = has_any(need_quotes_, result);
    const bool gains_quotes =
        part.form == 0 &&
        (special || (record.line == layout_.telling_line && misleads(record, part, result)));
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
    return {true, decodes_ ? "a spreadsheet would run a decoded cell as a formula, so it and any "
                             "later ones get a ' in front; --raw-cells turns that off"
                           : "a spreadsheet would run an encoded cell as a formula, but it has to "
                             "stay as it is for decode; --raw-cells turns this warning off"};
  }

 private:
  static void add(Cell cell, bool is_key, Parts& parts) {
    const std::string_view text = cell.escaped ? keep(cell.text, parts) : cell.text;
    is_key ? parts.set_key(text) : parts.add({cell.text, cell.quoted ? 1U : 0U}, text);
  }

  [[gnu::noinline]] static std::string_view keep(std::string_view text, Parts& parts) {
    return parts.keep(Cell{text, true, true}.unescaped());
  }

  /// `before` is the row up to the cell with the flaw.
  [[gnu::noinline]] static void refuse(CellWalk::Flaw flaw, std::string_view before, Parts& parts) {
    const auto cause = [&] {
      return flaw == CellWalk::Flaw::unclosed
                 ? "a quote opens in this line and never closes, so all from its row on is copied"
                 : "a cell in quotes opens in this line, and has text after its closing quote; "
                   "a quote inside it has to be doubled";
    };
    parts.refuse(cause, count_line_ends(before));
  }

  /// Whether the output's first row might tell another separator, if `result` stood there bare.
  [[gnu::noinline]] bool misleads(const Record& record, const Part& part,
                                  std::string_view result) const {
    if (result.find_first_of(SeparatorCount::kUsual) == std::string_view::npos) return false;
    // The other results of the row are not known here.
    const auto is_wide = [](Range range) { return range.last != range.first; };
    if (layout_.columns.size() > (layout_.key ? 2 : 1) ||
        std::ranges::any_of(layout_.columns, is_wide))
      return true;
    const std::string_view row = content(record.text);
    SeparatorCount count;
    count.add(std::string(row.begin(), part.place.begin())
                  .append(result)
                  .append(part.place.end(), row.end()));
    return count.commonest() != layout_.separator;
  }

  CsvLayout layout_;
  AsciiSet need_quotes_;
  std::uint64_t max_record_;
  bool heeds_formulas_;
  bool decodes_;
};

}  // namespace

std::shared_ptr<const Picker> csv_picker(const PickContext& context, CsvLayout layout) {
  return std::make_shared<CsvPicker>(context, std::move(layout));
}

}  // namespace untwist
