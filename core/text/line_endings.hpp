// Which bytes end a line. A text's first line ending decides that for all of its lines.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace untwist {

enum class LineEndings : std::uint8_t {
  lf_only,     ///< Every CR is text. This is never detected, only requested.
  lf_or_crlf,  ///< A lone CR is text, as in a log with a progress bar, unless it is the last byte.
  any,         ///< A lone CR ends a line too. This is for a text whose first line ends in one.
};

/// Finds the first line ending of a text that arrives in pieces.
class LineEndingDetector {
 public:
  /// With `has_quoting`, as in CSV, a first line ending between quotes says nothing about how the
  /// rows end, so any ending is accepted.
  explicit LineEndingDetector(bool has_quoting = false) : has_quoting_(has_quoting) {}

  void add(std::string_view piece);

  bool is_decided() const { return endings_.has_value(); }
  /// Until it is decided, the only ending so far can be a final CR, which then ends its line.
  LineEndings endings() const { return endings_.value_or(LineEndings::any); }

 private:
  std::optional<LineEndings> endings_;
  bool has_quoting_;
  bool is_quoted_ = false;
  bool after_cr_ = false;
};

LineEndings line_endings_of(std::string_view text);

struct TextLine {
  std::string_view content;
  std::string_view ending;  ///< Empty for a last line that has none.
};

/// Takes the first line off `text`.
TextLine take_line(std::string_view& text, LineEndings endings);

/// Returns `text` with an LF in place of each CRLF, and of each CR if that is one of `endings`.
std::string with_lf_endings(std::string_view text, LineEndings endings);

}  // namespace untwist
