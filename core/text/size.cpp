#include "core/text/size.hpp"

#include <algorithm>
#include <limits>

#include "core/text/text.hpp"

namespace untwist {

std::optional<std::uint64_t> parse_size(std::string_view text) {
  const std::size_t digits = std::ranges::find_if_not(text, is_digit) - text.begin();
  const auto number = parse_unsigned(text.substr(0, digits));
  const std::string_view unit = text.substr(digits);
  if (!number || unit.empty()) return number;

  const std::size_t power = std::string_view("KMGT").find(to_upper(unit[0])) + 1;
  const std::string_view rest = unit.substr(1);
  if (power == 0 || !(rest.empty() || rest == "B" || rest == "iB")) return std::nullopt;
  if (*number > std::numeric_limits<std::uint64_t>::max() >> (10 * power)) return std::nullopt;
  return *number << (10 * power);
}

}  // namespace untwist
