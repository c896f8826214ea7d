// Reads the syntax of a regular expression, for what PCRE2 neither reports nor has an option for.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace untwist {

struct PatternSyntax {
  /// The numbers of the groups that no capturing group encloses, in ascending order.
  std::vector<std::size_t> outermost_groups;
  /// The pattern for non-ASCII text. Its word characters include the combining marks, which PCRE2
  /// leaves out before version 10.43, and its `\C` cannot split a character.
  std::string for_unicode;
};

/// The result is meaningless if `source` is not a valid pattern.
PatternSyntax read_pattern_syntax(std::string_view source);

}  // namespace untwist
