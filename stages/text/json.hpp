// Writes any bytes as a valid JSON string.
#pragma once

#include <string_view>

#include "core/buffer.hpp"
#include "core/kernels/kernels.hpp"

namespace untwist {

/// Appends `text` in quotes, with U+FFFD for each byte that is not valid UTF-8.
void append_json_string(Buffer& out, std::string_view text,
                        const Kernels& kernels = best_kernels());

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
