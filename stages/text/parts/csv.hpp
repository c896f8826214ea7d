// The grammar of CSV: RFC 4180's, with any separator, and as lenient as people need it.
//
// A quote opens a cell only at its start, or after spaces there. Elsewhere in an unquoted cell it
// is text, as in `5" disk`. Blanks may follow the closing quote.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/kernels/finder.hpp"
#include "core/text.hpp"

namespace untwist {

/// All texts need the kernels' padding.
class CsvDialect {
 public:
  CsvDialect(char separator, const Kernels& kernels)
      : separator_(separator),
        marks_([=](char c) { return c == '"' || c == separator; }),
        kernels_(&kernels) {}

  char separator() const { return separator_; }

  /// Whether a row is within a quoted cell after `line`, given whether it was before.
  bool ends_quoted(std::string_view line, bool quoted) const {
    static constexpr AsciiSet kQuote([](char c) { return c == '"'; });
    Finder quotes(kQuote, line, *kernels_);
    for (std::size_t at = quotes.next(), closed = SIZE_MAX - 1; at < line.size();
         at = quotes.next()) {
      // A doubled quote closes the cell, and opens it again.
      if (quoted) closed = at;
      quoted = !quoted && (at == closed + 1 || starts_cell(line, at));
    }
    return quoted;
  }

 private:
  friend class CellWalk;

  bool starts_cell(std::string_view line, std::size_t at) const {
    while (at > 0 && line[at - 1] == ' ' && separator_ != ' ') --at;
    return at == 0 || line[at - 1] == separator_;
  }

  char separator_;
  AsciiSet marks_;
  const Kernels* kernels_;
};

struct Cell {
  std::string_view text;  ///< Between its quotes, if it has them.
  bool quoted = false;
  bool escaped = false;  ///< It has doubled quotes.

  std::string unescaped() const;
};

/// Steps through the cells of one row.
class CellWalk {
 public:
  enum class Flaw : std::uint8_t { none, unclosed, text_after_quote };

  CellWalk(std::string_view row, const CsvDialect& dialect)
      : row_(row), dialect_(&dialect), marks_(dialect.marks_, row, *dialect.kernels_) {}

  /// Goes on to the next cell. Returns false at the row's end, or at one with a flaw.
  bool next() {
    if (start_ > row_.size()) return false;
    std::size_t mark = marks_.next();
    if (is_quote(mark) && dialect_->starts_cell(row_, mark)) return read_quoted(mark);
    while (is_quote(mark)) mark = marks_.next();
    cell_ = {{row_.data() + start_, mark - start_}};
    start_ = mark + 1;
    return true;
  }

  /// After a flaw, only the start of its text counts.
  const Cell& cell() const { return cell_; }
  Flaw flaw() const { return flaw_; }

 private:
  bool is_quote(std::size_t at) const { return at < row_.size() && row_[at] == '"'; }

  bool read_quoted(std::size_t opening) {
    cell_ = {.text = row_.substr(opening + 1), .quoted = true};
    std::size_t closing = marks_.next();
    for (; closing < row_.size(); closing = marks_.next()) {
      if (!is_quote(closing)) continue;
      if (!is_quote(closing + 1)) break;
      cell_.escaped = true;
      marks_.next();
    }
    const std::size_t end = marks_.next();
    if (closing == row_.size()) {
      flaw_ = Flaw::unclosed;
    } else if (is_quote(end) || !is_blank({row_.data() + closing + 1, end - closing - 1})) {
      flaw_ = Flaw::text_after_quote;
    }
    cell_.text.remove_suffix(row_.size() - closing);
    start_ = end + 1;
    return flaw_ == Flaw::none;
  }

  std::string_view row_;
  const CsvDialect* dialect_;
  Finder marks_;
  std::size_t start_ = 0;  ///< Of the next cell.
  Cell cell_;
  Flaw flaw_ = Flaw::none;
};

/// Counts the usual separators outside quotes, in a row whose own is not known.
class SeparatorCount {
 public:
  /// In the order in which they win a tie: text is likelier to have the later ones.
  static constexpr std::string_view kUsual = "\t;,";

  /// Takes the row's next line, without its end.
  void add(std::string_view line);

  bool is_quoted() const { return quoted_; }
  bool has_any() const { return counts_ != decltype(counts_){}; }
  /// A comma, if it has none.
  char commonest() const;

 private:
  std::array<std::size_t, kUsual.size()> counts_{};
  bool quoted_ = false;
};

}  // namespace untwist
