#include "stages/select/csv.hpp"

#include <algorithm>
#include <cstring>

namespace untwist {

bool ends_quoted(std::string_view line, bool quoted, std::string_view separator) {
  // The last quote nearly always decides: if it cannot open a cell, then it either closes one or is
  // literal text.
  const auto* last = static_cast<const char*>(memrchr(line.data(), '"', line.size()));
  if (last == nullptr) return quoted;
  if (!starts_cell(line, last, separator) && last[-1] != '"') return false;
  return follow_quotes(line, quoted, separator, [](const char* from, const char* end) {
    return from + std::min<std::size_t>(std::string_view(from, end).find('"'), end - from);
  });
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
