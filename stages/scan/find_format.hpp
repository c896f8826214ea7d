// Writes finds so that their text can neither start a line nor control a terminal.
#pragma once

#include <string_view>

#include "core/text/buffer.hpp"
#include "stages/scan/scanning.hpp"

namespace untwist {

void append_found_text(Buffer& out, std::string_view text, bool has_color);

/// Appends the line `PATH:LINE:COLUMN`, `recipe` and the text, with tabs between them.
void append_find(Buffer& out, const LocatedFinding& find, std::string_view recipe, bool has_color);

void append_find_as_json(Buffer& out, const LocatedFinding& find);

}  // namespace untwist
