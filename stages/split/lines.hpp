// Views of whole lines that lie one after another in memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <variant>

#include "core/text/text.hpp"

namespace untwist {

/// Every line ends in LF, and the last has the kernels' padding after it. In `LineForm::verbatim`
/// they are as in the input instead, and may end in CRLF or CR.
struct Lines {
  std::span<const char* const> bounds;  ///< Where each line starts, and where the next would.
  std::uint64_t first_number = 0;       ///< Counted from 1 within the input.
  bool ascii = false;                   ///< A promise that no byte is over 0x7F.

  std::size_t size() const { return bounds.size() - 1; }
  bool empty() const { return size() == 0; }
  std::uint64_t number(std::size_t i) const { return first_number + i; }

  /// Line `i` without its last byte.
  std::string_view operator[](std::size_t i) const { return {bounds[i], bounds[i + 1] - 1}; }
  /// All the lines with their ends.
  std::string_view text() const { return {bounds.front(), bounds.back()}; }

  Lines slice(std::size_t begin, std::size_t end) const {
    return {bounds.subspan(begin, end - begin + 1), number(begin), ascii};
  }
  Lines from(std::size_t begin) const { return slice(begin, size()); }
};

// These take a line as `Lines` gives it, where the layout is kept.

inline std::string_view with_end(std::string_view line) { return {line.data(), line.size() + 1}; }

inline std::string_view without_cr(std::string_view line) {
  if (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

/// What the line says.
inline std::string_view content(std::string_view line) { return without_bom(without_cr(line)); }

/// Whole lines that were counted but not located, which is much quicker where they are short.
struct CountedText {
  std::string_view text;
  std::uint64_t lines;
  bool ascii;
};

/// Only a decoder that does not need each line is ever given the second kind.
using LineRange = std::variant<Lines, CountedText>;

inline CountedText as_text(const LineRange& range) {
  const Lines* lines = std::get_if<Lines>(&range);
  return lines != nullptr ? CountedText{lines->text(), lines->size(), lines->ascii}
                          : std::get<CountedText>(range);
}

}  // namespace untwist
