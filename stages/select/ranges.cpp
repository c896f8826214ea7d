#include "stages/select/ranges.hpp"

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "core/text/text.hpp"
#include "stages/select/options.hpp"

namespace untwist {

std::optional<Range> parse_range(std::string_view text, std::string_view option) {
  text = trim(text);
  const std::size_t dash = text.find('-');
  const std::string_view from = text.substr(0, dash);
  const std::string_view to = text.substr(dash + 1);  // The whole text, if there is no dash.
  const auto first = from.empty() ? 1 : parse_unsigned(from);
  const auto last = to.empty() ? Range::kOpen : parse_unsigned(to);
  if (!first || !last || (from.empty() && to.empty())) return std::nullopt;
  if (*first == 0 || *last == 0)
    throw Failure("{} counts from 1, not {}", option_ref(option), excerpt(text));
  if (*first > *last)
    throw Failure("{} has the range {}, which runs backwards", option_ref(option), excerpt(text));
  return Range{*first, *last};
}

Range parse_key_length(std::string_view text, std::size_t longest) {
  const auto lengths = parse_range(text, "key-length");
  if (!lengths || lengths->last > longest)
    throw Failure("{} takes a length N or a range MIN-MAX, from 1 to {}, not {}",
                  option_ref("key-length"), longest, excerpt(text));
  return *lengths;
}

std::optional<std::size_t> parse_key_number(std::string_view text) {
  const auto range = parse_range(text, parameter::key_field.name);
  if (range && range->first != range->last)
    throw Failure("{} takes one field, not {}", parameter::key_field.ref(), excerpt(text));
  return range ? std::optional(range->first) : std::nullopt;
}

std::vector<Range> normalize_ranges(std::vector<Range> ranges, std::span<const std::size_t> keys) {
  for (const std::size_t key : keys) {
    for (const Range range : std::exchange(ranges, {})) {
      if (range.first < key) ranges.push_back({range.first, std::min(range.last, key - 1)});
      if (range.last > key) ranges.push_back({std::max(range.first, key + 1), range.last});
    }
  }
  if (ranges.empty()) throw only_keys_selected();
  for (const std::size_t key : keys) ranges.push_back({key, key});
  std::ranges::sort(ranges, {}, &Range::first);
  std::vector<Range> joined;
  for (const Range range : ranges) {
    if (joined.empty() || joined.back().last < range.first) joined.push_back(range);
    joined.back().last = std::max(joined.back().last, range.last);
  }
  return joined;
}

}  // namespace untwist
