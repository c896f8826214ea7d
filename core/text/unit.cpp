#include "core/text/unit.hpp"

#include <algorithm>
#include <functional>

#include "core/text/text.hpp"

namespace untwist {

bool separates_paragraphs(std::string_view line) {
  return line.find_first_not_of(" \t\r") == std::string_view::npos;
}

std::vector<std::string_view> messages_in(std::string_view text, Unit unit) {
  if (unit == Unit::line || text.empty()) return split_lines(text);
  if (unit == Unit::file) return {text.substr(0, text.size() - (text.ends_with('\n') ? 1 : 0))};
  std::vector<std::string_view> messages;
  for (bool is_open = false; const std::string_view line : split_lines(text)) {
    const bool has_text = !separates_paragraphs(line);
    if (is_open && has_text) {
      messages.back() = {messages.back().begin(), line.end()};
    } else {
      messages.push_back(line);
    }
    is_open = has_text;
  }
  return messages;
}

std::size_t count_messages(std::string_view text, Unit unit) {
  return std::ranges::count_if(messages_in(text, unit), std::not_fn(separates_paragraphs));
}

}  // namespace untwist
