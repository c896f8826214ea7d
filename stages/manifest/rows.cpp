#include "stages/manifest/rows.hpp"

#include <utility>

#include "core/error.hpp"

namespace untwist {

void ManifestRows::parse(std::string_view text) {
  std::string_view start = text;
  take_while(start, [](char c) { return is_white_space(c) || c == '['; });
  start.starts_with('{') ? parse_json_lines(text) : parse_csv(text);
}

void ManifestRows::set(ManifestRow& row, const std::string& name, std::string_view value) {
  if (!row.set(name, value)) ignored.emplace(name, line);
}

void ManifestRows::add(ManifestRow row, bool has_recipe) {
  if (row.file.empty()) throw Failure("this row has no value for 'file'");
  if (row.options.cipher.empty() && !has_recipe)
    throw Failure("this row has no value for 'cipher'");
  row.line = line;
  rows.push_back(std::move(row));
}

}  // namespace untwist
