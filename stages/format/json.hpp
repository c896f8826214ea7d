// Writes text as a valid JSON string.
#pragma once

#include <string_view>

#include "core/kernels/kernels.hpp"
#include "core/text/buffer.hpp"
#include "core/text/text.hpp"

namespace untwist {

/// Characters that stand in a string as they are.
inline constexpr AsciiSet kUnescaped([](char c) {
  return is_printable(c) && c != '"' && c != '\\';
});

/// Appends `text` in quotes, with U+FFFD for each byte that is not valid UTF-8.
void append_json_string(Buffer& out, std::string_view text,
                        const Kernels& kernels = best_kernels());

/// Appends `text` without quotes, and with only the escapes that JSON demands, each in its shortest
/// form. It needs the kernels' padding. Returns false, part of the way, if it is not UTF-8.
bool append_least_escaped(Buffer& out, std::string_view text, const Kernels& kernels);

/// Whether each line of `text` could stand between quotes as it is. It needs the kernels' padding.
bool are_unescaped_lines(std::string_view text, const Kernels& kernels);

/// Appends `,"name":"text"`.
inline void append_json_member(Buffer& out, std::string_view name, std::string_view text,
                               const Kernels& kernels = best_kernels()) {
  out.append(",\"");
  out.append(name);
  out.append("\":");
  append_json_string(out, text, kernels);
}

}  // namespace untwist
