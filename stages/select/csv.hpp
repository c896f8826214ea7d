// CSV parsing. The grammar is that of RFC 4180, with any separator, and relaxed for real-world
// files.
//
// A quote opens a quoted cell only at the start of the cell or after leading spaces. Elsewhere in
// an unquoted cell it is literal text, as in `5" disk`. Blanks may follow the closing quote.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/kernels/character_bitmap.hpp"
#include "core/text/text.hpp"

namespace untwist {

/// Returns whether `line` ends inside a quoted cell. `quoted` says whether it starts inside one.
bool ends_quoted(std::string_view line, bool quoted, std::string_view separator);

/// Whether the quote at `at` comes at the start of a cell of `line`, after any spaces.
inline bool starts_cell(std::string_view line, const char* at, std::string_view separator) {
  while (at > line.begin() && at[-1] == ' ' && separator[0] != ' ') --at;
  return at == line.begin() ||
         (at[-1] == separator.back() &&
          (separator.size() == 1 || std::string_view(line.begin(), at).ends_with(separator)));
}

/// Works as `ends_quoted` does. `find_quote(from, end)` returns the next quote, or else `end`.
template <typename FindQuote>
bool follow_quotes(std::string_view line, bool quoted, std::string_view separator,
                   FindQuote find_quote) {
  const char* after_closing = nullptr;
  for (const char* at = line.begin(); (at = find_quote(at, line.end())) < line.end(); ++at) {
    // A doubled quote is treated as closing the cell and reopening it.
    if (quoted) after_closing = at + 1;
    quoted = !quoted && (at == after_closing || starts_cell(line, at, separator));
  }
  return quoted;
}

/// Bitmaps of the positions of the quotes and separators in a text. Not thread-safe.
struct CsvBitmaps {
  /// `with` is one character, and must outlive this object.
  CsvBitmaps(std::string_view with, const Kernels& kernels)
      : separator(with), quotes('"', '"', kernels), separators(with[0], with[0], kernels) {}

  /// Builds the bitmaps for `text`, which must have the padding that the SIMD kernels require.
  void cover(std::string_view text) {
    quotes.cover(text);
    separators.cover(text);
  }

  std::string_view separator;
  CharacterBitmap quotes;
  CharacterBitmap separators;  ///< Marks the first byte of `separator`.
};

struct CsvCell {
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
    while (first < end_ && *first == ' ' && bitmap_->separator[0] != ' ') ++first;
    if (first < end_ && *first == '"') return read_quoted(first + 1);
    const char* end = bitmap_->separators.find(start_, end_);
    while (is_separator_wide() && end < end_ && !is_separator(end)) [[unlikely]]
      end = bitmap_->separators.find(end + 1, end_);
    cell_ = {{start_, end}};
    start_ = end + bitmap_->separator.size();
    return true;
  }

  /// Skips up to `most` cells, much faster than `next` would, and returns the number skipped. It
  /// skips only cells that end within one bitmap window and before any quote.
  std::size_t skip(std::size_t most) {
    if (start_ >= end_ || is_separator_wide()) return 0;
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
  CsvCell cell() const { return cell_; }
  SyntaxError syntax_error() const { return syntax_error_; }

 private:
  bool is_separator_wide() const { return bitmap_->separator.size() > 1; }
  bool is_separator(const char* at) const {
    if (!is_separator_wide()) return *at == bitmap_->separator[0];
    return std::string_view(at, end_).starts_with(bitmap_->separator);
  }

  bool read_quoted(const char* text) {
    const char* closing = bitmap_->quotes.find(text, end_);
    const char* const first_quote = closing;
    while (closing + 1 < end_ && closing[1] == '"')
      closing = bitmap_->quotes.find(closing + 2, end_);
    cell_ = {.text = {text, closing}, .quoted = true, .escaped = closing != first_quote};
    const char* after = closing + 1;
    while (after < end_ && is_blank(*after) && !is_separator(after)) ++after;
    if (closing == end_) syntax_error_ = SyntaxError::unclosed;
    if (after < end_ && !is_separator(after)) syntax_error_ = SyntaxError::text_after_quote;
    start_ = syntax_error_ == SyntaxError::none ? after + bitmap_->separator.size() : end_ + 1;
    return syntax_error_ == SyntaxError::none;
  }

  const char* start_;  ///< The start of the next cell.
  const char* end_;
  const CsvBitmaps* bitmap_;
  CsvCell cell_;
  SyntaxError syntax_error_ = SyntaxError::none;
};

}  // namespace untwist
