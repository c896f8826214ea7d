// Views of complete lines that are contiguous in memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <variant>

#include "core/text/text.hpp"

namespace untwist {

/// Every line ends in LF, and the last is followed by the padding that the SIMD kernels require. In
/// `LineForm::verbatim` the lines are unchanged from the input, and may also end in CRLF or CR.
struct Lines {
  std::span<const char* const> bounds;  ///< The start of each line, then the end of the last.
  std::uint64_t first_number = 0;       ///< The first line's 1-based number in the input.
  /// If true, no byte is over 0x7F, and no line has a lone CR unless only LF ends a line.
  bool ascii = false;

  std::size_t size() const { return bounds.size() - 1; }
  bool empty() const { return size() == 0; }
  std::uint64_t number(std::size_t i) const { return first_number + i; }

  /// Line `i` without its last byte.
  std::string_view operator[](std::size_t i) const { return {bounds[i], bounds[i + 1] - 1}; }
  /// All the lines, including their line endings.
  std::string_view text() const { return {bounds.front(), bounds.back()}; }

  Lines slice(std::size_t begin, std::size_t end) const {
    return {bounds.subspan(begin, end - begin + 1), number(begin), ascii};
  }
  Lines from(std::size_t begin) const { return slice(begin, size()); }
};

// These functions take a line as returned by `Lines::operator[]`. A verbatim line may still have a
// byte-order mark, and the CR of a CRLF.

inline std::string_view with_end(std::string_view line) { return {line.data(), line.size() + 1}; }

inline std::string_view without_cr(std::string_view line) {
  if (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

/// Returns the line without a byte-order mark or a trailing CR.
inline std::string_view content(std::string_view line) { return without_bom(without_cr(line)); }

/// Complete lines that were counted but not indexed, which is much faster for short lines.
struct CountedText {
  std::string_view text;
  std::uint64_t lines;
  std::uint64_t first_number;
  bool ascii;
};

/// A decoder receives `CountedText` only if its `needs_each_line` returns false.
using LineRange = std::variant<Lines, CountedText>;

inline CountedText as_text(const LineRange& range) {
  const Lines* lines = std::get_if<Lines>(&range);
  return lines != nullptr
             ? CountedText{lines->text(), lines->size(), lines->first_number, lines->ascii}
             : std::get<CountedText>(range);
}

}  // namespace untwist
