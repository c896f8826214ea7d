// The grammar of CSV: RFC 4180's, with any separator, and as lenient as people need it.
//
// A quote opens a cell only at its start, or after spaces there. Elsewhere in an unquoted cell it
// is text, as in `5" disk`. Blanks may follow the closing quote.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/kernels/character_bitmap.hpp"
#include "core/text/text.hpp"

namespace untwist {

/// Whether a row is within a quoted cell after `line`, given whether it was before.
bool ends_quoted(std::string_view line, bool quoted, char separator);

/// Where a text has its quotes and separators. One thread uses it.
struct CsvBitmaps {
  CsvBitmaps(char with, const Kernels& kernels)
      : separator(with), quotes('"', '"', kernels), separators(with, with, kernels) {}

  /// `text` needs the kernels' padding.
  void cover(std::string_view text) {
    quotes.cover(text);
    separators.cover(text);
  }

  char separator;
  CharacterBitmap quotes;
  CharacterBitmap separators;
};

struct Cell {
  std::string_view text;  ///< Between its quotes, if it has them.
  bool quoted = false;
  bool escaped = false;  ///< It has doubled quotes.

  std::string unescaped() const;
};

/// Steps through the cells of one row.
class CellReader {
 public:
  enum class SyntaxError : std::uint8_t { none, unclosed, text_after_quote };

  CellReader(std::string_view row, const CsvBitmaps& bitmap)
      : start_(row.begin()), end_(row.end()), bitmap_(&bitmap) {}

  /// Goes on to the next cell. Returns false at the row's end, or at one with a flaw.
  bool next() {
    if (start_ > end_) return false;
    const char* first = start_;
    while (first < end_ && *first == ' ' && bitmap_->separator != ' ') ++first;
    if (first < end_ && *first == '"') return read_quoted(first + 1);
    cell_ = {{start_, bitmap_->separators.find(start_, end_)}};
    start_ = cell_.text.end() + 1;
    return true;
  }

  /// Steps over `most` cells or fewer, much sooner than `next` would, and returns how many. It
  /// takes those that end within one window, and before any quote.
  std::size_t skip(std::size_t most) {
    if (start_ >= end_) return 0;
    const char* const first = start_;
    const std::uint64_t stops =
        bitmap_->quotes.window(first) |
        1ULL << std::min<std::size_t>(end_ - first, CharacterBitmap::kWindow);
    std::uint64_t ends = bitmap_->separators.window(first) & (stops - 1) & ~stops;
    std::size_t count = 0;
    for (; count < most && ends != 0; ++count, ends &= ends - 1)
      start_ = first + std::countr_zero(ends) + 1;
    return count;
  }

  /// Steps over all the cells that are left, to see whether one has a flaw.
  void check_rest() {
    for (bool more = bitmap_->quotes.find(start_, end_) < end_; more;) more = next();
  }

  /// After a flaw, only the start of its text counts.
  Cell cell() const { return cell_; }
  SyntaxError syntax_error() const { return syntax_error_; }

 private:
  bool read_quoted(const char* text) {
    const char* closing = bitmap_->quotes.find(text, end_);
    const char* const first_quote = closing;
    while (closing + 1 < end_ && closing[1] == '"')
      closing = bitmap_->quotes.find(closing + 2, end_);
    cell_ = {.text = {text, closing}, .quoted = true, .escaped = closing != first_quote};
    const char* after = closing + 1;
    while (after < end_ && *after != bitmap_->separator && is_blank(*after)) ++after;
    if (closing == end_) syntax_error_ = SyntaxError::unclosed;
    if (after < end_ && *after != bitmap_->separator) syntax_error_ = SyntaxError::text_after_quote;
    start_ = syntax_error_ == SyntaxError::none ? after + 1 : end_ + 1;
    return syntax_error_ == SyntaxError::none;
  }

  const char* start_;  ///< Of the next cell.
  const char* end_;
  const CsvBitmaps* bitmap_;
  Cell cell_;
  SyntaxError syntax_error_ = SyntaxError::none;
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
