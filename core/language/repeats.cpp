#include "core/language/repeats.hpp"

#include <algorithm>
#include <array>

#include "core/language/small_map.hpp"
#include "core/text/text.hpp"

namespace untwist {
namespace {

/// Whether `text` has letters in groups of equal size. A long text is tested in the middle, since
/// it may start with a title.
bool is_in_groups(std::string_view text) {
  constexpr int kEnough = 8;
  const auto is_in_group = [](char c) {
    return is_letter(c) || static_cast<std::uint8_t>(c) >= 0x80;
  };
  const auto* at = text.begin() + (text.size() > 200 ? text.size() / 2 : 0);
  std::ptrdiff_t size = 0;
  for (int count = 0; count <= kEnough; ++count) {
    const auto* end = std::find_if_not(at, text.end(), is_in_group);
    if (end == text.end() || !is_white_space(*end) || (count > 1 && end - at != size)) return false;
    size = end - at;
    at = std::find_if_not(end, text.end(), is_white_space);
  }
  return true;
}

}  // namespace

// An exact encoding would charge for every choice between two known successors. Over many lines
// those costs would far outweigh the evidence of the words, and would reward a key that merely
// makes the contexts distinct.
Repeats::Repeats(std::string_view text, std::string_view layout) : is_new(text.size(), 1) {
  // The cost in half bits, indexed by the number of earlier occurrences.
  static constexpr std::array<int, 4> kHalfBits{0, 4, 2, 0};
  SmallMap<std::uint16_t> counts(text.size());
  int half_bits = 0;
  std::uint32_t exact = 0;
  std::uint32_t blurred = 0;
  const bool skips_gaps = layout.size() == text.size() && is_in_groups(layout);
  for (std::size_t at = 0, last_new = 0; at < text.size(); ++at) {
    if (skips_gaps && is_white_space(layout[at])) {
      // Repeats this long are rare in prose and common in logs.
      constexpr std::size_t kLongRepeat = 24;
      is_new[at] = at - last_new < kLongRepeat ? 1 : 0;
      continue;
    }
    const std::size_t start = at;
    const bool digit = is_digit(text[at]);
    auto byte = static_cast<std::uint8_t>(text[at]);
    if (byte >= 0x80) [[unlikely]] {
      // The letters of one script differ in their low bits.
      const std::string_view character = first_character(text.substr(at));
      byte = 0x80 | (code_point(character) & 0x7F);
      at += character.size() - 1;
    }
    exact = exact << 8 | byte;
    blurred = blurred << 8 | (digit ? '0' : byte);
    std::uint16_t& count = counts[digit ? exact : blurred];
    if (count == 0) [[likely]] {
      count = 1;
      last_new = at;
      continue;
    }
    for (std::size_t i = start; i <= at; ++i) is_new[i] = 0;
    half_bits += kHalfBits[count];
    count = std::min(count + 1, 3);
  }
  bits = half_bits / 2.0;
}

}  // namespace untwist
