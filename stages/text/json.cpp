#include "stages/text/json.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"

namespace untwist {

namespace {

constexpr AsciiSet kUnescaped([](char c) { return is_printable(c) && c != '"' && c != '\\'; });

/// Appends some of the start of `text` that needs no escape, and returns how much. It is copied
/// first and then looked at, since only the copy is sure to have the kernels' padding.
std::size_t append_unescaped(Buffer& out, std::string_view text, const Kernels& kernels) {
  constexpr std::size_t kPiece = 256;
  char* copy = out.room(kPiece);
  const std::size_t length = kernels.span(kUnescaped, {copy, text.copy(copy, kPiece)});
  out.resize(out.size() + length);
  return length;
}

/// The same for one other character, or one stray byte.
std::size_t append_character(Buffer& out, std::string_view text) {
  const std::size_t length = utf8_length(text);
  if (length == 0) {
    out.append("\xEF\xBF\xBD");
  } else if (length > 1) {
    out.append(text.substr(0, length));
  } else if (is_printable(text[0])) {
    out.append(text[0] == '"' ? "\\\"" : "\\\\");
  } else {
    out.append(fmt::format("\\u{:04x}", static_cast<int>(text[0])));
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

bool are_unescaped_lines(std::string_view text, const Kernels& kernels) {
  static constexpr AsciiSet kOrLineEnd([](char c) { return kUnescaped.contains(c) || c == '\n'; });
  return kernels.span(kOrLineEnd, text) == text.size();
}

}  // namespace untwist
