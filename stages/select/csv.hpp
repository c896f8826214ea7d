// CSV parsing. The grammar is that of RFC 4180, with any separator, and relaxed for real-world
// files.
//
// A quote opens a quoted cell only at the start of the cell or after leading spaces. Elsewhere in
// an unquoted cell it is literal text, as in `5" disk`. Blanks may follow the closing quote.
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

/// Returns whether `line` ends inside a quoted cell. `quoted` says whether it starts inside one.
bool ends_quoted(std::string_view line, bool quoted, char separator);

/// Bitmaps of the positions of the quotes and separators in a text. Not thread-safe.
struct CsvBitmaps {
  CsvBitmaps(char with, const Kernels& kernels)
      : separator(with), quotes('"', '"', kernels), separators(with, with, kernels) {}

  /// Builds the bitmaps for `text`, which must have the padding that the SIMD kernels require.
  void cover(std::string_view text) {
    quotes.cover(text);
    separators.cover(text);
  }

  char separator;
  CharacterBitmap quotes;
  CharacterBitmap separators;
};

struct Cell {
  std::string_view text;  ///< The content, without any enclosing quotes.
  bool quoted = false;
  bool escaped = false;  ///< Whether `text` contains doubled quotes.

  std::string unescaped() const;
};

/// Iterates over the cells of one row.
class CellReader {
 public:
  enum class SyntaxError : std::uint8_t { none, unclosed, text_after_quote };

  CellReader(std::string_view row, const CsvBitmaps& bitmap)
      : start_(row.begin()), end_(row.end()), bitmap_(&bitmap) {}

  /// Advances to the next cell. Returns false at the end of the row, or if the cell has a syntax
  /// error.
  bool next() {
    if (start_ > end_) return false;
    const char* first = start_;
    while (first < end_ && *first == ' ' && bitmap_->separator != ' ') ++first;
    if (first < end_ && *first == '"') return read_quoted(first + 1);
    cell_ = {{start_, bitmap_->separators.find(start_, end_)}};
    start_ = cell_.text.end() + 1;
    return true;
  }

  /// Skips up to `most` cells, much faster than `next` would, and returns the number skipped. It
  /// skips only cells that end within one bitmap window and before any quote.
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

  /// Checks all the remaining cells for a syntax error.
  void check_rest() {
    for (bool more = bitmap_->quotes.find(start_, end_) < end_; more;) more = next();
  }

  /// The current cell. After a syntax error, only the start position of its text is meaningful.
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

  const char* start_;  ///< The start of the next cell.
  const char* end_;
  const CsvBitmaps* bitmap_;
  Cell cell_;
  SyntaxError syntax_error_ = SyntaxError::none;
};

/// Counts the common separators outside quotes, in a row whose separator is not yet known.
class SeparatorCount {
 public:
  /// The candidate separators. The earlier one wins a tie, because the later ones are more likely
  /// to occur in ordinary text.
  static constexpr std::string_view kUsual = "\t;,";

  /// Adds the row's next line, which must not include its line ending.
  void add(std::string_view line);

  bool is_quoted() const { return quoted_; }
  bool has_any() const { return counts_ != decltype(counts_){}; }
  /// Returns the most frequent separator, or a comma if the row has none.
  char commonest() const;

 private:
  std::array<std::size_t, kUsual.size()> counts_{};
  bool quoted_ = false;
};

}  // namespace untwist
