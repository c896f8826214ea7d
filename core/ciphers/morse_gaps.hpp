// Decides which gaps between Morse codes separate words. People mark them in several ways, so the
// meaning of a gap depends on the other gaps of its message.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

#include "core/text/text.hpp"

namespace untwist::morse {

constexpr bool is_slash(char c) { return c == '/' || c == '|'; }
constexpr bool is_in_gap(char c) { return is_white_space(c) || is_slash(c); }

struct Gap {
  std::size_t blanks = 0;
  std::size_t line_feeds = 0;
  std::size_t slashes = 0;
  std::size_t slash_runs = 0;

  /// Removes the gap at the start of `text`, which may be empty.
  static Gap take(std::string_view& text) {
    Gap gap;
    for (char last = ' '; !text.empty() && is_in_gap(text[0]); text.remove_prefix(1)) {
      gap.blanks += is_white_space(text[0]) && text[0] != '\n' ? 1 : 0;
      gap.line_feeds += text[0] == '\n' ? 1 : 0;
      gap.slashes += is_slash(text[0]) ? 1 : 0;
      gap.slash_runs += is_slash(text[0]) && !is_slash(last) ? 1 : 0;
      last = text[0];
    }
    return gap;
  }
};

class Spacing {
 public:
  explicit Spacing(std::string_view message) {
    std::size_t widest = 0;
    bool has_slash = false;
    // In the usual spacing the first gap is one blank, which settles everything.
    for (Gap::take(message); narrowest_ != 1;) {
      message = {std::ranges::find_if(message, is_in_gap), message.end()};
      const Gap gap = Gap::take(message);
      if (message.empty()) break;
      has_slash |= gap.slashes > 0;
      has_double_slash_ |= gap.slashes > gap.slash_runs;
      if (gap.slashes > 0 || gap.line_feeds > 0) continue;
      narrowest_ = narrowest_ == 0 ? gap.blanks : std::min(narrowest_, gap.blanks);
      widest = std::max(widest, gap.blanks);
    }
    // Some write three blanks between letters, and seven or a slash between words.
    if (narrowest_ > 1 && (has_slash || widest > 2 * narrowest_)) letter_gap_ = narrowest_;
  }

  /// Returns the number of spaces that `gap` stands for. It `is_inner` if it lies between codes.
  std::size_t spaces_for(const Gap& gap, bool is_inner) const {
    if (gap.slashes == 0) {
      const bool is_wide = gap.line_feeds == 0 ? gap.blanks > letter_gap_ : gap.line_feeds > 1;
      return is_inner && is_wide ? 1 : 0;
    }
    if (narrowest_ > 0 || (gap.blanks > 0 && !has_double_slash_)) return gap.slash_runs;
    // No blanks separate the letters, so single slashes do.
    return is_inner && gap.slashes > 1 ? 1 : 0;
  }

 private:
  std::size_t narrowest_ = 0;  ///< The narrowest gap of blanks alone, or 0 if there is none.
  std::size_t letter_gap_ = 1;
  bool has_double_slash_ = false;
};

}  // namespace untwist::morse
