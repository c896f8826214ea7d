// Detects hard wrapping: line ends that were inserted only to keep lines short.
#pragma once

#include <string_view>

namespace untwist {

bool is_wrapped(std::string_view text);

/// Whether the text is wrapped so that the next line's first word would not have fitted on each
/// line, although its last word often would. If so, the text was not wrapped first and then
/// reversed line by line.
bool is_wrapped_forwards(std::string_view text);

}  // namespace untwist
