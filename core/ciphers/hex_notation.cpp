#include "core/ciphers/hex_notation.hpp"

#include <algorithm>
#include <array>

#include "core/text/text.hpp"

namespace untwist::hex {
namespace {

struct Group {
  std::string_view digits;
  std::string_view gap;  ///< The separators that follow the digits.
  bool has_prefix = false;
};

Group take_group(std::string_view& text) {
  const bool has_prefix = text.size() > 1 && to_lower(text[1]) == 'x';
  if (has_prefix) text.remove_prefix(2);
  const std::string_view digits = take_while(text, is_hex_digit);
  return {digits, take_while(text, is_separator), has_prefix};
}

/// Dump tools set the offset apart from the data, by a colon, by its width or by a wider gap.
bool starts_with_offset(std::string_view line) {
  const std::array groups{take_group(line), take_group(line), take_group(line)};
  const auto& [first, second, third] = groups;
  const std::size_t width = first.digits.size();
  const auto has_colon = [](const Group& group) { return group.gap.starts_with(':'); };
  if (second.digits.empty() || first.gap.find(',') != std::string_view::npos) return false;
  if (has_colon(first) && !has_colon(second))
    return width >= 4 || (first.gap.size() > 1 && !second.gap.empty());
  if (width < 4 || std::ranges::none_of(first.gap, is_white_space)) return false;
  if (width == second.digits.size())
    return width == third.digits.size() && first.gap.size() > second.gap.size();
  // A small offset has leading zeros, and an address is aligned.
  if (width >= 6 && first.digits.starts_with("000")) return true;
  const bool is_like_offset = first.digits.starts_with('0') || first.digits.ends_with('0');
  return is_like_offset && width > second.digits.size() &&
         second.digits.size() == third.digits.size();
}

}  // namespace

bool starts_with_long_group(std::string_view text) {
  constexpr std::size_t kLongestOffset = 16;
  return text.size() > kLongestOffset &&
         std::ranges::all_of(text.substr(0, kLongestOffset + 1), is_hex_digit);
}

Notation notation_of(std::string_view line) {
  if (starts_with_long_group(line)) return Notation::digits;
  if (starts_with_offset(line)) return Notation::dump;
  std::size_t widest = 0;
  for (Group group; !(group = take_group(line)).digits.empty();) {
    if (group.has_prefix || !std::ranges::all_of(group.gap, is_white_space))
      return Notation::groups;
    widest = std::max(widest, group.digits.size());
  }
  if (widest == 2) return Notation::groups;
  return widest == 1 ? Notation::single_digits : Notation::digits;
}

}  // namespace untwist::hex
