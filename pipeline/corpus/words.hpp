// Lines of random English words.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/random.hpp"

namespace untwist {

/// A short line has 4 to 20 words, and a long one 3500.
enum class Shape : std::uint8_t { short_lines, long_lines };

constexpr std::string_view name_of(Shape shape) {
  return shape == Shape::long_lines ? "long" : "short";
}

/// Appends a line of lower-case letters and spaces, without a trailing LF.
void append_words(std::string& text, Shape shape, Random& random);

}  // namespace untwist
