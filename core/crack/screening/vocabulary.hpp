// The words of a text, for a quick test of whether a line has any of them.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "core/language/small_set.hpp"

namespace untwist {

/// A word is a run of ASCII letters and non-ASCII bytes. Case matters.
class Vocabulary {
 public:
  /// Takes the words of `text` that have at least `min_bytes`.
  Vocabulary(std::string_view text, std::size_t min_bytes);

  /// Whether `line` has any of the words.
  bool occurs_in(std::string_view line) const;

 private:
  std::size_t min_bytes_;
  SmallSet hashes_;
};

/// Returns the words of `line`, with one space after each.
std::string words_of(std::string_view line);

}  // namespace untwist
