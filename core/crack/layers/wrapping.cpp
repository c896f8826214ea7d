#include "core/crack/layers/wrapping.hpp"

#include <algorithm>
#include <array>

#include "core/text/text.hpp"
#include "core/text/unit.hpp"

namespace untwist {

// Fixed-size records also fill their lines, but unlike wrapped text they fill the last line too.
// Such a text counts as wrapped only if its width is one that tools commonly wrap at. The same
// applies to a text with a single full line.
bool is_wrapped(std::string_view text) {
  constexpr std::array<std::size_t, 5> kUsualWidths{60, 64, 72, 76, 80};
  constexpr std::size_t kLongestGroup = 9;
  const std::vector<std::string_view> lines = split_lines(text);
  if (lines.size() < 2) return false;
  const std::string_view widest = std::ranges::max(lines, {}, &std::string_view::size);
  const bool has_groups = widest.find(' ') != std::string_view::npos;
  const std::size_t slack = has_groups ? kLongestGroup : 0;
  // A line is full if the first group of the next would not have fitted on it. A line that is short
  // by more than two groups is not full, however long the next word is.
  const auto is_full = [&](std::string_view line, std::string_view next) {
    const std::size_t group = has_groups ? 1 + std::min(next.find(' '), next.size()) : 1;
    return line.size() + group > widest.size() && line.size() + 2 * slack >= widest.size() &&
           !line.ends_with('=');
  };
  std::size_t joins = 0;
  std::size_t full = 0;
  for (std::size_t i = 1; i < lines.size(); ++i) {
    if (separates_paragraphs(lines[i - 1]) || separates_paragraphs(lines[i])) continue;
    ++joins;
    full += is_full(lines[i - 1], lines[i]) ? 1 : 0;
  }
  if (full == 0 || full < joins) return false;
  const bool is_usual = std::ranges::any_of(kUsualWidths, [&](std::size_t width) {
    return widest.size() <= width && widest.size() + slack >= width;
  });
  return is_usual || (full > 1 && widest.size() > 2 * slack + 12 &&
                      lines.back().size() + slack < widest.size());
}

bool is_wrapped_forwards(std::string_view text) {
  if (!is_wrapped(text)) return false;
  std::vector<std::string_view> lines = split_lines(text);
  std::ranges::transform(lines, lines.begin(), trim);
  const std::size_t width = std::ranges::max(lines, {}, &std::string_view::size).size();
  std::size_t first_fits = 0;
  std::size_t last_fits = 0;
  for (std::size_t i = 1; i < lines.size(); ++i) {
    if (lines[i - 1].empty() || lines[i].empty()) continue;
    const std::size_t room = width - lines[i - 1].size();
    first_fits += lines[i].substr(0, lines[i].find(' ')).size() < room ? 1 : 0;
    last_fits += lines[i].substr(lines[i].rfind(' ') + 1).size() < room ? 1 : 0;
  }
  return 4 * first_fits + 1 < last_fits;
}

}  // namespace untwist
