#include "stages/text/json.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"

namespace untwist {

void append_json_string(Buffer& out, std::string_view text) {
  const auto is_plain = [](char c) { return is_printable(c) && c != '"' && c != '\\'; };
  out.append("\"");
  while (!text.empty()) {
    std::size_t length = std::ranges::find_if_not(text, is_plain) - text.begin();
    if (length == 0 && utf8_length(text) > 1) length = utf8_length(text);
    if (length > 0) {
      out.append(text.substr(0, length));
    } else if (is_printable(text[0])) {
      out.append(text[0] == '"' ? "\\\"" : "\\\\");
    } else if (utf8_length(text) == 1) {
      out.append(fmt::format("\\u{:04x}", static_cast<int>(text[0])));
    } else {
      out.append("\xEF\xBF\xBD");
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  out.append("\"");
}

void append_json_member(Buffer& out, std::string_view name, std::string_view text) {
  out.append(",\"");
  out.append(name);
  out.append("\":");
  append_json_string(out, text);
}

}  // namespace untwist
