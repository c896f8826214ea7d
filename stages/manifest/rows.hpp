// Parses the text of a manifest, which is CSV or JSON Lines.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "stages/manifest/row.hpp"

namespace untwist {

struct ManifestRows {
  ManifestRow defaults;  ///< Each row starts as a copy of this.
  std::vector<ManifestRow> rows{};
  /// The columns or members that have a value but no meaning, with the first line that has one.
  std::map<std::string, std::uint64_t> ignored{};
  std::uint64_t line = 0;  ///< The line that is being parsed.

  /// These add the rows of `text`, in which every line ends in LF. They throw `Failure` for the
  /// first row that is malformed, and `line` is then that row's. They do not check the keys.
  void parse(std::string_view text);
  void parse_csv(std::string_view text);
  void parse_json_lines(std::string_view text);

 private:
  void set(ManifestRow& row, const std::string& name, std::string_view value);
  void add(ManifestRow row, bool has_recipe = false);
};

}  // namespace untwist
