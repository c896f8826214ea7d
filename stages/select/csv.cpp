#include "stages/select/csv.hpp"

#include <algorithm>
#include <cstring>

namespace untwist {

bool ends_quoted(std::string_view line, bool quoted, std::string_view separator) {
  const auto starts_cell = [&](const char* at) {
    while (at > line.begin() && at[-1] == ' ' && separator[0] != ' ') --at;
    return at == line.begin() ||
           (at[-1] == separator.back() && std::string_view(line.begin(), at).ends_with(separator));
  };
  // The last quote nearly always decides: if it cannot open a cell, then it either closes one or is
  // literal text.
  const auto* last = static_cast<const char*>(memrchr(line.data(), '"', line.size()));
  if (last == nullptr) return quoted;
  if (!starts_cell(last) && last[-1] != '"') return false;

  std::size_t after_closing = SIZE_MAX;
  for (std::size_t at = 0; (at = line.find('"', at)) < line.size(); ++at) {
    // A doubled quote is treated as closing the cell and reopening it.
    if (quoted) after_closing = at + 1;
    quoted = !quoted && (at == after_closing || starts_cell(&line[at]));
  }
  return quoted;
}

std::string CsvCell::unescaped() const {
  std::string plain;
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t quote = escaped ? std::min(rest.find('"'), rest.size()) : rest.size();
    plain += rest.substr(0, quote + 1);
    rest.remove_prefix(std::min(quote + 2, rest.size()));
  }
  return plain;
}

}  // namespace untwist
