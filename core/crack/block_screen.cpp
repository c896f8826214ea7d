#include "core/crack/block_screen.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/crack/common_trigrams.hpp"
#include "core/crack/unusual_pairs.hpp"
#include "core/tuning.hpp"

namespace untwist {
namespace {

/// Returns the position of the middle one of the pairs of `filter` in a window.
std::size_t middle_pair(const PairFilter& filter, std::string_view text, std::size_t window_end) {
  std::array<std::size_t, PairWindow::kSize> places;
  std::size_t count = 0;
  for (std::size_t at = window_end - places.size() + filter.distance; at < window_end; ++at) {
    places[count] = at;
    count += filter.contains(text[at - filter.distance], text[at]) ? 1 : 0;
  }
  return places[count / 2];
}

/// Returns the line that has the byte `at`, or the nearest part of a long line.
std::string_view line_around(std::string_view text, std::size_t at) {
  constexpr std::size_t kReach = 96;
  const std::size_t before = std::min(at, kReach);
  text = text.substr(at - before, before + kReach);
  text = text.substr(0, text.find('\n', before));
  return text.substr(text.rfind('\n') + 1);
}

}  // namespace

BlockScreen::BlockScreen(const KeyChecker& checker, std::string_view start, const Kernels& kernels)
    : checker_(&checker), kernels_(&kernels) {
  if (checker.model().letters().is_ascii()) trigrams_ = common_trigrams(start);
  if (!trigrams_) pairs_ = unusual_pairs(start, checker.model());
}

std::vector<std::size_t> BlockScreen::passages(std::string_view block, std::uint64_t offset) const {
  if (const std::size_t at = checker_->find_unseen_letter(block); at != std::string_view::npos)
    return {at};
  if (trigrams_) return around_worst(block, lines_without_trigrams(block));
  std::vector<std::size_t> places = around_worst(block, lines_with_unusual_pairs(block, offset));
  if (const auto at = checker_->find_wordless_passage(block)) places.push_back(*at);
  return places;
}

// One passage of a log may not be evidence enough, so the suspicious ones next to it count too.
std::vector<std::size_t> BlockScreen::around_worst(std::string_view block,
                                                   const std::vector<std::size_t>& lines) const {
  constexpr std::size_t kMaxPassages = 12;
  std::pair<std::optional<double>, std::size_t> worst;
  for (const std::size_t at : lines)
    worst = std::max(worst, {checker_->suspicion(line_around(block, at)), at});
  if (!worst.first) return {};
  std::vector<std::size_t> places{worst.second};
  for (const std::size_t step : {kPassageBytes / 2, -(kPassageBytes / 2)}) {
    for (std::size_t at = worst.second + step; at < block.size(); at += step) {
      if (places.size() >= kMaxPassages || !checker_->suspicion(line_around(block, at))) break;
      places.push_back(at);
    }
  }
  return places;
}

std::vector<std::size_t> BlockScreen::lines_without_trigrams(std::string_view block) const {
  std::vector<std::size_t> places;
  for (std::size_t at = 0, count = 0; at < block.size(); ++at) {
    at += kernels_->find_line_without(*trigrams_, block.substr(at));
    if (at == block.size()) break;
    const std::size_t begin = block.substr(0, at).rfind('\n') + 1;
    if (!checker_->has_sample_words(block.substr(begin, at - begin), 1))
      places.push_back((begin + at) / 2);
    // If the log has changed so much that many lines lack the trigrams, most of them are skipped.
    if (++count > block.size() / tuning::kBytesPerException)
      at = std::min(block.find('\n', at + tuning::kLongestSection), block.size());
  }
  return places;
}

std::vector<std::size_t> BlockScreen::lines_with_unusual_pairs(std::string_view block,
                                                               std::uint64_t offset) const {
  const std::size_t section = std::clamp<std::uint64_t>(
      offset / tuning::kSections, tuning::kShortestSection, tuning::kLongestSection);
  std::vector<std::size_t> places;
  for (std::size_t at = 0; at < block.size(); at += section) {
    // Sections overlap, so that a line at their boundary is within one window.
    const std::size_t begin = at - std::min(at, PairWindow::kSize);
    const PairWindow window = kernels_->find_pairs(
        pairs_, block.substr(begin, at + section - begin), {tuning::kUnusualPairs - 1});
    if (window.count < tuning::kUnusualPairs) continue;
    const std::size_t middle = middle_pair(pairs_, block, begin + window.end);
    // A few unusual pairs among ordinary words are those of a name.
    if (window.count >= 2 * tuning::kUnusualPairs ||
        !checker_->has_sample_words(line_around(block, middle), 2))
      places.push_back(middle);
  }
  return places;
}

}  // namespace untwist
