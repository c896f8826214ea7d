// Writes text as a valid JSON string.
#pragma once

#include <array>
#include <string_view>
#include <utility>

#include "core/kernels/kernels.hpp"
#include "core/text/buffer.hpp"
#include "core/text/text.hpp"

namespace untwist {

/// The ASCII characters that are copied into a JSON string without escaping.
inline constexpr AsciiSet kUnescaped([](char c) {
  return is_printable(c) && c != '"' && c != '\\';
});

inline constexpr std::array<std::pair<char, std::string_view>, 7> kNamedEscapes{{{'"', R"(\")"},
                                                                                 {'\\', R"(\\)"},
                                                                                 {'\b', R"(\b)"},
                                                                                 {'\f', R"(\f)"},
                                                                                 {'\n', R"(\n)"},
                                                                                 {'\r', R"(\r)"},
                                                                                 {'\t', R"(\t)"}}};

/// Appends `text` in quotes, with U+FFFD for each byte that is not valid UTF-8.
void append_json_string(Buffer& out, std::string_view text,
                        const Kernels& kernels = best_kernels());

/// Appends `text` without quotes, using only the escapes that JSON requires, each in its shortest
/// form. `text` must have the padding that the SIMD kernels require. Returns false if `text` is not
/// valid UTF-8, in which case part of it may have been appended.
bool append_least_escaped(Buffer& out, std::string_view text, const Kernels& kernels);

/// Whether `text` has only LFs and characters in `kUnescaped`, so that each line can be quoted
/// unchanged. `text` must have the padding that the SIMD kernels require.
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
