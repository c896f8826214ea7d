#include "stages/format/json.hpp"

#include <algorithm>

#include "core/text/text.hpp"

namespace untwist {

namespace {

/// Appends a prefix of `text` that needs no escaping, and returns its length. The text is copied
/// before it is scanned, because only the copy is sure to have the padding that the SIMD kernels
/// require.
std::size_t append_unescaped(Buffer& out, std::string_view text, const Kernels& kernels) {
  constexpr std::size_t kPiece = 256;
  char* copy = out.room(kPiece);
  const std::size_t length = kernels.span(kUnescaped, {copy, text.copy(copy, kPiece)});
  out.resize(out.size() + length);
  return length;
}

/// Appends the first character of `text`, which must not be in `kUnescaped`, and returns the number
/// of bytes consumed. A byte that is not valid UTF-8 becomes U+FFFD.
std::size_t append_character(Buffer& out, std::string_view text) {
  const std::size_t length = utf8_length(text);
  if (length == 0) {
    out.append("\xEF\xBF\xBD");
  } else if (length > 1) {
    out.append(text.substr(0, length));
  } else if (is_printable(text[0])) {
    out.append(text[0] == '"' ? "\\\"" : "\\\\");
  } else {
    out.append("\\u00");
    std::ranges::copy(hex_digits(text[0]), out.extend(2));
  }
  return std::max<std::size_t>(length, 1);
}

}  // namespace

void append_json_string(Buffer& out, std::string_view text, const Kernels& kernels) {
  out.append("\"");
  while (!text.empty()) {
    text.remove_prefix(kUnescaped.contains(text[0]) ? append_unescaped(out, text, kernels)
                                                    : append_character(out, text));
  }
  out.append("\"");
}

bool append_least_escaped(Buffer& out, std::string_view text, const Kernels& kernels) {
  while (!text.empty()) {
    const std::size_t length =
        kUnescaped.contains(text[0]) ? kernels.span(kUnescaped, text) : utf8_length(text);
    if (length == 0) return false;
    if (static_cast<std::uint8_t>(text[0]) >= ' ' && text[0] != '"' && text[0] != '\\') {
      out.append_padded(text.substr(0, length));
    } else if (const auto* named = std::ranges::find(kNamedEscapes, text[0],
                                                     &std::pair<char, std::string_view>::first);
               named != kNamedEscapes.end()) {
      out.append(named->second);
    } else {
      append_character(out, text);
    }
    text.remove_prefix(length);
  }
  return true;
}

bool are_unescaped_lines(std::string_view text, const Kernels& kernels) {
  static constexpr AsciiSet kOrLineEnd([](char c) { return kUnescaped.contains(c) || c == '\n'; });
  return kernels.span(kOrLineEnd, text) == text.size();
}

}  // namespace untwist
