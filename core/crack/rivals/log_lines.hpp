// Finds the lines of a log that differ from the others.
#pragma once

#include <string_view>

#include "core/crack/rivals/passage.hpp"
#include "core/crack/rivals/rival.hpp"

namespace untwist {

/// Whether nearly every line of `text` has a number, and a word of another line.
bool is_log(std::string_view text, const Score& score);

/// Returns the least readable of the lines of a log that have no word of the others. Such lines are
/// rare under any key, so their position costs nothing.
Passage worst_unfamiliar_lines(const DecipheredText& text);

/// Adds the rival in which a line is in a code. A log has many identifiers and numbers, so such a
/// line does not score worse than the others. The evidence is that it decodes to text.
void add_encoded_line(const DecipheredText& text, Rivals& rivals);

}  // namespace untwist
