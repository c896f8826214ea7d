// Writes any bytes as a valid JSON string.
#pragma once

#include <string_view>

#include "core/buffer.hpp"

namespace untwist {

/// Appends `text` in quotes, with U+FFFD for each byte that is not valid UTF-8.
void append_json_string(Buffer& out, std::string_view text);

/// Appends `,"name":"text"`.
void append_json_member(Buffer& out, std::string_view name, std::string_view text);

}  // namespace untwist
