#include "stages/scan/find_format.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "stages/format/formatter.hpp"
#include "stages/format/json.hpp"

namespace untwist {
namespace {

// These are the default colours of grep.
constexpr std::string_view kNameColor = "\x1B[35m";
constexpr std::string_view kNumberColor = "\x1B[32m";
constexpr std::string_view kSeparatorColor = "\x1B[36m";
constexpr std::string_view kMatchColor = "\x1B[01;31m";
constexpr std::string_view kUsualColor = "\x1B[m";

/// A long text is escaped in pieces, which saves a copy of it.
void append_escaped(Buffer& out, std::string_view text, std::string_view color) {
  constexpr std::size_t kPiece = 64 << 10;
  out.append(color);
  while (!text.empty()) {
    const std::string_view piece =
        text.size() > kPiece ? whole_characters(text.substr(0, kPiece)) : text;
    out.append(escaped(piece));
    text.remove_prefix(piece.size());
  }
  if (!color.empty()) out.append(kUsualColor);
}

/// JSON allows the control characters beyond ASCII in a string, but a terminal obeys them.
void append_json_without_controls(Buffer& out, std::string_view text) {
  out.append("\"");
  for (Buffer quoted; !text.empty(); quoted.resize(0)) {
    std::size_t size = 0;
    while (size < text.size() && size < (64 << 10) &&
           !starts_with_unicode_control(text.substr(size)))
      size += first_character(text.substr(size)).size();
    if (size > 0) {
      append_json_string(quoted, text.substr(0, size));
      out.append(quoted.view().substr(1, quoted.size() - 2));
    } else {
      size = first_character(text).size();
      out.append(fmt::format("\\u{:04x}", std::uint32_t{code_point(text.substr(0, size))}));
    }
    text.remove_prefix(size);
  }
  out.append("\"");
}

}  // namespace

void append_found_text(Buffer& out, std::string_view text, bool has_color) {
  append_escaped(out, text, has_color ? kMatchColor : "");
}

void append_find(Buffer& out, const LocatedFinding& find, std::string_view recipe, bool has_color) {
  const auto append = [&](std::string_view text, std::string_view color) {
    append_escaped(out, text, has_color ? color : "");
  };
  append(find.input, kNameColor);
  for (const std::uint64_t number : {find.line, std::uint64_t{find.column}}) {
    append(":", kSeparatorColor);
    append(std::to_string(number), kNumberColor);
  }
  out.append(fmt::format("\t{}\t", recipe));
  append_found_text(out, find.text, has_color);
  out.append("\n");
}

void append_find_as_json(Buffer& out, const LocatedFinding& find) {
  out.append(R"({"file":)");
  append_json_without_controls(out, find.input);
  out.append(
      fmt::format(R"(,"line":{},"column":{},"length":{})", find.line, find.column, find.length));
  append_recipe(out, find.recipe);
  out.append(R"(,"text":)");
  append_json_without_controls(out, find.text);
  out.append("}\n");
}

}  // namespace untwist
