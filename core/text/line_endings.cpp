#include "core/text/line_endings.hpp"

#include <algorithm>

#include "core/text/text.hpp"

namespace untwist {

void LineEndingDetector::add(std::string_view piece) {
  if (endings_) return;
  if (!after_cr_) {
    const std::size_t lf = piece.find('\n');
    const std::size_t cr = piece.substr(0, lf).find('\r');
    after_cr_ = cr != std::string_view::npos;
    const std::string_view content = piece.substr(0, std::min(cr, lf));
    if (has_quoting_) is_quoted_ ^= std::ranges::count(content, '"') % 2 == 1;
    piece.remove_prefix(content.size() + (after_cr_ ? 1 : 0));
  }
  if (piece.empty()) return;
  endings_ = piece[0] == '\n' && !is_quoted_ ? LineEndings::lf_or_crlf : LineEndings::any;
}

LineEndings line_endings_of(std::string_view text) {
  LineEndingDetector detector;
  detector.add(text);
  return detector.endings();
}

TextLine take_line(std::string_view& text, LineEndings endings) {
  std::size_t size = endings == LineEndings::any
                         ? std::ranges::find_if(text, is_line_end) - text.begin()
                         : std::min(text.find('\n'), text.size());
  if (endings == LineEndings::lf_or_crlf && text.substr(0, size).ends_with('\r')) --size;
  const TextLine line{text.substr(0, size),
                      text.substr(size, text.substr(size).starts_with("\r\n") ? 2 : 1)};
  text.remove_prefix(size + line.ending.size());
  return line;
}

std::string with_lf_endings(std::string_view text, LineEndings endings) {
  std::string result;
  result.reserve(text.size());
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at).starts_with("\r\n")) continue;
    result += text[at] == '\r' && endings == LineEndings::any ? '\n' : text[at];
  }
  return result;
}

}  // namespace untwist
