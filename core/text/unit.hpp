// The unit of text that forms one message.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace untwist {

/// A multi-line message includes its internal line endings, but not its final one.
enum class Unit : std::uint8_t { line, paragraph, file };

/// Splits `text`, whose lines are separated by LF, into messages. Exactly one LF lies between
/// consecutive messages. With `Unit::paragraph`, each blank line is a separate message.
std::vector<std::string_view> messages_in(std::string_view text, Unit unit);

/// Returns the number of those messages that are not blank.
std::size_t count_messages(std::string_view text, Unit unit);

/// Whether `line` separates paragraphs. It may still include the CR of its line ending.
bool separates_paragraphs(std::string_view line);

}  // namespace untwist
