// What of a text follows from its own earlier part, in any language. That is no evidence for a key:
// counted again, it would pay for one that is made to fit it.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace untwist {

/// A character is repeated if it has come after the same three before. Unless it is a digit, one
/// digit among those is as good as another. The gaps between even groups of letters do not count.
struct Repeats {
  explicit Repeats(std::string_view text) : Repeats(text, text) {}
  /// Any such gaps are where `layout` has them, so that a key gains nothing by filling them.
  Repeats(std::string_view text, std::string_view layout);

  std::vector<std::uint8_t> is_new;  ///< For each byte, 1 or 0.
  double bits = 0;                   ///< For the others. Each run of four costs a little, twice.
};

}  // namespace untwist
