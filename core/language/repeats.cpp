#include "core/language/repeats.hpp"

#include <algorithm>
#include <array>

#include "core/language/small_map.hpp"
#include "core/text.hpp"

namespace untwist {

// A true code would charge for every choice between two known successors. Over many lines that adds
// up to far more than their words say, and pays for a key that only tells the contexts apart.
Repeats::Repeats(std::string_view text) : is_new(text.size(), 1) {
  static constexpr std::array<int, 4> kHalfBits{0, 4, 2, 0};  // By how often it came before.
  SmallMap<std::uint16_t> counts(text.size());
  int half_bits = 0;
  std::uint32_t exact = 0;
  std::uint32_t blurred = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto byte = static_cast<std::uint8_t>(text[at]);
    const bool digit = is_digit(text[at]);
    exact = exact << 8 | byte;
    blurred = blurred << 8 | (digit ? '0' : byte);
    std::uint16_t& count = counts[digit ? exact : blurred];
    if (count == 0) [[likely]] {
      count = 1;
      continue;
    }
    is_new[at] = 0;
    half_bits += kHalfBits[count];
    count = std::min(count + 1, 3);
  }
  bits = half_bits / 2.0;
}

}  // namespace untwist
