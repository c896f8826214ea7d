#include "stages/text/parts/ranges.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"

namespace untwist {

std::optional<Range> parse_range(std::string_view text, std::string_view flag) {
  text = trim(text);
  const std::size_t dash = text.find('-');
  const std::string_view from = text.substr(0, dash);
  const std::string_view to = text.substr(dash + 1);  // All of it, if there is no dash.
  const auto first = from.empty() ? 1 : parse_unsigned(from);
  const auto last = to.empty() ? Range::kOpen : parse_unsigned(to);
  if (!first || !last || (from.empty() && to.empty())) return std::nullopt;
  if (*first == 0 || *last == 0) throw Failure("{} counts from 1, not {}", flag, excerpt(text));
  if (*first > *last)
    throw Failure("{} has the range {}, which runs backwards", flag, excerpt(text));
  return Range{*first, *last};
}

std::vector<Range> in_order(std::vector<Range> ranges) {
  std::ranges::sort(ranges, {}, &Range::first);
  std::vector<Range> joined;
  for (const Range range : ranges) {
    if (joined.empty() || joined.back().last < range.first) joined.push_back(range);
    joined.back().last = std::max(joined.back().last, range.last);
  }
  return joined;
}

}  // namespace untwist
