#include "stages/text/parts/csv_cells.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "stages/text/parts/csv_framer.hpp"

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

/// Whether a spreadsheet would take it for a formula.
bool is_formula(std::string_view cell) {
  static constexpr AsciiSet kStarts(
      [](char c) { return std::string_view("=+-@\t\r").find(c) < 6; });
  if (cell.empty() || !kStarts.contains(cell[0])) return false;
  return (cell[0] != '+' && cell[0] != '-') || !is_amount(cell.substr(1));
}

std::uint64_t count_line_ends(std::string_view text) {
  std::uint64_t count = 0;
  for (std::size_t i = 0; i < text.size(); ++i)
    count += text[i] == '\r' || (text[i] == '\n' && (i == 0 || text[i - 1] != '\r')) ? 1 : 0;
  return count;
}

/// A part is the text of a cell, and its `form` is 1 if that stands between quotes.
class CsvPicker final : public Picker {
 public:
  CsvPicker(const PickContext& context, CsvLayout layout)
      : Picker(context, "--csv-field " + shell_word(*context.options.csv_field)),
        layout_(std::move(layout)),
        dialect_(layout_.separator, *kernels_),
        need_quotes_([this](char c) {
          return c == layout_.separator || c == '"' || c == '\n' || c == '\r';
        }),
        max_row_(context.options.max_row),
        heeds_formulas_(!context.options.raw_cells),
        decodes_(context.direction == Direction::decode) {}

  std::unique_ptr<Framer> framer() const override {
    return std::make_unique<CsvFramer>(dialect_, max_row_);
  }

  void pick(Batch& batch) const override {
    pick_each(batch, [&](std::string_view row) {
      CellWalk walk(row, dialect_);
      auto range = layout_.columns.begin();
      // The cells after the last one that is wanted may have a flaw too.
      for (std::size_t number = 1; walk.next(); ++number) {
        if (range == layout_.columns.end() || number < range->first) continue;
        const Cell& cell = walk.cell();
        const std::string_view text = cell.escaped ? batch.parts.keep(cell.unescaped()) : cell.text;
        number == layout_.key ? batch.parts.set_key(text)
                              : batch.parts.add({cell.text, cell.quoted ? 1U : 0U}, text);
        if (number == range->last) ++range;
      }
      if (walk.flaw() != CellWalk::Flaw::none) [[unlikely]]
        refuse(row, walk, batch.parts);
    });
  }

  Placed put(const Record& record, const Part& part, std::string_view result,
             Buffer& out) const override {
    const bool formula = heeds_formulas_ && is_formula(result);
    const bool special = has_any(need_quotes_, result, *kernels_);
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
  static void refuse(std::string_view row, const CellWalk& walk, Parts& parts) {
    const auto cause = [&] {
      return walk.flaw() == CellWalk::Flaw::unclosed
                 ? "a quote opens in this line and never closes, so all from its row on is copied"
                 : "a cell in quotes opens in this line, and has text after its closing quote; "
                   "a quote inside it has to be doubled";
    };
    parts.refuse(cause, count_line_ends({row.begin(), walk.cell().text.begin()}));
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
  CsvDialect dialect_;
  AsciiSet need_quotes_;
  std::uint64_t max_row_;
  bool heeds_formulas_;
  bool decodes_;
};

}  // namespace

std::shared_ptr<const Picker> csv_picker(const PickContext& context, CsvLayout layout) {
  return std::make_shared<CsvPicker>(context, std::move(layout));
}

}  // namespace untwist
