// Finds the characters of a text that are predictable from earlier text, in any language. They are
// not evidence for a key: counting them again would reward a key that is overfitted to the repeated
// text.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace untwist {

/// A character is repeated if it has already occurred after the same three characters. Unless the
/// character is itself a digit, all digits among those three count as equal. The gaps between
/// equal-sized groups of letters are ignored.
struct Repeats {
  explicit Repeats(std::string_view text) : Repeats(text, text) {}
  /// Takes the positions of the gaps between groups from `layout`, so that a key gains nothing by
  /// turning those gaps into other characters.
  Repeats(std::string_view text, std::string_view layout);

  std::vector<std::uint8_t> is_new;  ///< For each byte, 1 if it is new and 0 if it is repeated.
  /// The cost of the repeated characters. Each 4-gram costs a little on its first two repeats, and
  /// nothing after that.
  double bits = 0;
};

}  // namespace untwist
