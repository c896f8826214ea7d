#include "core/crack/screening/common_trigrams.hpp"

#include <algorithm>
#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "core/text/text.hpp"
#include "core/tuning.hpp"

namespace untwist {
namespace {

/// A set of the lines that are examined, which are spread evenly over the text.
using LineSet = std::bitset<256>;

struct Trigram {
  std::string_view text;
  LineSet lines;
  double chance;  ///< The probability that a reversed or shuffled line has it.
};

std::vector<Trigram> trigrams_in(const std::vector<std::string_view>& lines) {
  std::unordered_map<std::string_view, LineSet> lines_with;
  std::array<double, 256> bytes{};
  std::array<double, TrigramSet::kSlots> slots{};
  double size = 0;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    for (std::size_t at = 0; at + 3 <= lines[i].size(); ++at, ++size) {
      const std::string_view text = lines[i].substr(at, 3);
      ++bytes[static_cast<std::uint8_t>(text[0])];
      ++slots[TrigramSet::slot_of(text)];
      if (std::ranges::count_if(text, is_letter) >= 2) lines_with[text].set(i);
    }
  }
  const auto share = [&](char c) { return bytes[static_cast<std::uint8_t>(c)] / size; };
  std::vector<Trigram> trigrams;
  for (const auto& [text, with] : lines_with) {
    if (with.count() < 2) continue;
    // This is how often it is expected in the shuffled lines, and then in the reversed ones.
    double count = share(text[0]) * slots[TrigramSet::slot_of(text)] * share(text[2]);
    const auto reversed = lines_with.find(std::string(text.rbegin(), text.rend()));
    if (reversed != lines_with.end()) count += static_cast<double>(reversed->second.count());
    trigrams.push_back({text, with, count / static_cast<double>(lines.size())});
  }
  std::ranges::sort(trigrams, {}, &Trigram::text);
  return trigrams;
}

}  // namespace

std::optional<TrigramSet> common_trigrams(std::string_view text) {
  const std::vector<std::string_view> all_lines = split_lines(text);
  if (all_lines.size() < LineSet().size()) return std::nullopt;
  std::vector<std::string_view> lines(LineSet().size());
  for (std::size_t i = 0; i < lines.size(); ++i)
    lines[i] = all_lines[i * all_lines.size() / lines.size()];
  const auto has_digit = [](std::string_view line) { return std::ranges::any_of(line, is_digit); };
  if (2 * std::ranges::count_if(lines, has_digit) < std::ssize(lines)) return std::nullopt;
  const std::vector<Trigram> trigrams = trigrams_in(lines);

  // Each step adds the trigram that covers the most lines for its chance. A line is covered twice
  // if possible, because a date or a host name may change later.
  TrigramSet set;
  double chance_left = tuning::kTrigramChance;
  std::array<LineSet, 2> uncovered{~LineSet(), ~LineSet()};
  for (LineSet& rest : uncovered) {
    const auto worth = [&](const Trigram& trigram) {
      if (!set.has_room_for(trigram.text) || trigram.chance > chance_left) return 0.0;
      return static_cast<double>((trigram.lines & rest).count()) /
             (trigram.chance + tuning::kTrigramChance / TrigramSet::kSlots);
    };
    while (!trigrams.empty()) {
      const auto best = std::ranges::max_element(trigrams, {}, worth);
      if (worth(*best) == 0) break;
      set.insert(best->text);
      chance_left -= best->chance;
      rest &= ~best->lines;
    }
  }
  const double share_without = static_cast<double>(uncovered[0].count()) / LineSet().size();
  const double line_size = static_cast<double>(text.size()) / static_cast<double>(all_lines.size());
  // The screen gives up on many such lines, so there is a margin of two for later text.
  if (share_without >
      std::min(tuning::kMaxShareWithoutTrigrams, line_size / tuning::kBytesPerUnusualLine / 2))
    return std::nullopt;
  return set;
}

}  // namespace untwist
