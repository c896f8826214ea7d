// What one message is.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace untwist {

/// A message of several lines holds its inner line ends, but not its last.
enum class Unit : std::uint8_t { line, paragraph, file };

/// The messages of lines that are separated by LF. One LF stands between each two. A blank line is
/// a paragraph of its own.
std::vector<std::string_view> messages_in(std::string_view text, Unit unit);

/// Whether `line` separates paragraphs. It may still have the CR of its end.
bool separates_paragraphs(std::string_view line);

}  // namespace untwist
