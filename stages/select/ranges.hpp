// Fields or cells by their numbers, listed as for `cut`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace untwist {

/// Counted from 1, with both ends in it.
struct Range {
  static constexpr std::size_t kOpen = SIZE_MAX;

  std::size_t first;
  std::size_t last;
};

/// Reads `3`, `2-5`, `4-` or `-2`, and gives nothing for text of another form. Throws `Failure`,
/// which names `option`, for one of that form that has no members.
std::optional<Range> parse_range(std::string_view text, std::string_view option);

/// Throws `Failure` unless `text` is a range within `longest`.
Range parse_key_length(std::string_view text, std::size_t longest);

/// Sorts the ranges and joins those that overlap. Adjacent ranges stay separate. Each of `keys` is
/// cut out, and becomes a range of its own. Throws `Failure` if nothing but keys is left.
std::vector<Range> in_order(std::vector<Range> ranges, std::span<const std::size_t> keys);

/// Reads `--key-field` as one number, if it has that form.
std::optional<std::size_t> parse_key_number(std::string_view text);

}  // namespace untwist
