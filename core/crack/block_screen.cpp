#include "core/crack/block_screen.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>
#include <utility>

#include "core/crack/common_trigrams.hpp"
#include "core/crack/unusual_pairs.hpp"
#include "core/crack/vocabulary.hpp"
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

/// Returns the most suspicious of `lines`, each of which is given by a position in it. One passage
/// of a log may not be evidence enough, so the suspicious ones next to it are returned too.
std::vector<std::size_t> around_worst(const KeyChecker& checker, std::string_view block,
                                      const std::vector<std::size_t>& lines) {
  constexpr std::size_t kMaxPassages = 3;
  std::pair<std::optional<double>, std::size_t> worst;
  for (const std::size_t at : lines)
    worst = std::max(worst, {checker.suspicion(line_around(block, at)), at});
  if (!worst.first) return {};
  std::vector<std::size_t> places{worst.second};
  for (const std::size_t step : {kPassageBytes / 2, -(kPassageBytes / 2)}) {
    for (std::size_t at = worst.second + step; at < block.size(); at += step) {
      if (places.size() >= kMaxPassages || !checker.suspicion(line_around(block, at))) break;
      places.push_back(at);
    }
  }
  return places;
}

/// Looks for the lines of a log that have none of its common trigrams.
class TrigramScreen final : public BlockScreen {
 public:
  TrigramScreen(const KeyChecker& checker, std::string_view start, const TrigramSet& trigrams,
                const Kernels& kernels)
      : checker_(&checker),
        kernels_(&kernels),
        trigrams_(trigrams),
        rare_words_(fmt::to_string(fmt::join(lines_without_trigrams(start), "\n")),
                    tuning::kShortestWord + 1) {}

  std::vector<std::size_t> passages(std::string_view block, std::uint64_t) const override {
    std::vector<std::size_t> places;
    for (const std::string_view line : lines_without_trigrams(block)) {
      if (!rare_words_.occurs_in(line))
        places.push_back(line.data() - block.data() + line.size() / 2);
    }
    return around_worst(*checker_, block, places);
  }

 private:
  /// Where the log has changed so much that such lines are close together, most of them are
  /// skipped.
  std::vector<std::string_view> lines_without_trigrams(std::string_view text) const {
    std::vector<std::string_view> lines;
    for (std::size_t at = 0, run = 0; at < text.size(); ++at) {
      const std::size_t end = at + kernels_->find_line_without(trigrams_, text.substr(at));
      if (end == text.size()) break;
      const auto* last_end = static_cast<const char*>(memrchr(&text[at], '\n', end - at));
      const std::size_t begin = last_end == nullptr ? at : last_end + 1 - text.data();
      lines.push_back(text.substr(begin, end - begin));
      run = begin - at > tuning::kBytesPerExaminedLine ? 1 : run + 1;
      at = end;
      if (run > tuning::kExaminedRunLines)
        at = std::min(text.find('\n', end + tuning::kLongestSection), text.size());
    }
    return lines;
  }

  const KeyChecker* checker_;
  const Kernels* kernels_;
  TrigramSet trigrams_;
  /// The words of the lines without trigrams at the start. They clear the rarer kinds of line,
  /// which the sample is too short to have. There are so many that short ones would match by
  /// chance.
  Vocabulary rare_words_;
};

/// Looks for the most unusual pairs of characters in each section, and for passages without words.
class PairScreen final : public BlockScreen {
 public:
  PairScreen(const KeyChecker& checker, std::string_view start, const Kernels& kernels)
      : checker_(&checker), kernels_(&kernels), pairs_(unusual_pairs(start, checker.model())) {}

  std::vector<std::size_t> passages(std::string_view block, std::uint64_t offset) const override {
    std::vector<std::size_t> places =
        around_worst(*checker_, block, lines_with_unusual_pairs(block, offset));
    if (const auto at = checker_->find_wordless_passage(block)) places.push_back(*at);
    return places;
  }

 private:
  std::vector<std::size_t> lines_with_unusual_pairs(std::string_view block,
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

  const KeyChecker* checker_;
  const Kernels* kernels_;
  PairFilter pairs_;
};

}  // namespace

std::unique_ptr<BlockScreen> make_block_screen(const KeyChecker& checker, std::string_view start,
                                               const Kernels& kernels) {
  if (checker.model().letters().is_ascii()) {
    if (const auto trigrams = common_trigrams(start))
      return std::make_unique<TrigramScreen>(checker, start, *trigrams, kernels);
  }
  return std::make_unique<PairScreen>(checker, start, kernels);
}

}  // namespace untwist
