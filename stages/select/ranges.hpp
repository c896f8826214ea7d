// Ranges of field or column numbers, in the list syntax of `cut`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace untwist {

/// An inclusive range of 1-based numbers.
struct Range {
  static constexpr std::size_t kOpen = SIZE_MAX;

  std::size_t first;
  std::size_t last;
};

/// Parses `3`, `2-5`, `4-` or `-2`, and returns nullopt for text of any other form. Throws a
/// `Failure` that names `option` if the range contains 0 or runs backwards.
std::optional<Range> parse_range(std::string_view text, std::string_view option);

/// Throws `Failure` unless `text` is a range whose upper end is at most `longest`.
Range parse_key_length(std::string_view text, std::size_t longest);

/// Sorts the ranges and joins those that overlap. Adjacent ranges stay separate. Each of `keys` is
/// cut out, and becomes a range of its own. Throws `Failure` if nothing but keys is left.
std::vector<Range> normalize_ranges(std::vector<Range> ranges, std::span<const std::size_t> keys);

/// Parses `--key-field` as a number. Returns nullopt if it is not numeric, and throws `Failure` if
/// it is a range of several fields.
std::optional<std::size_t> parse_key_number(std::string_view text);

}  // namespace untwist
