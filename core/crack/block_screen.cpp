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

/// Looks for the lines of a log that have none of its common trigrams.
class TrigramScreen final : public BlockScreen {
 public:
  TrigramScreen(const KeyChecker& checker, std::string_view start, const TrigramSet& trigrams,
                const Kernels& kernels)
      : checker_(&checker),
        kernels_(&kernels),
        trigrams_(trigrams),
        rare_words_(fmt::to_string(fmt::join(lines_without_trigrams(start, start.size()), "\n")),
                    tuning::kShortestWord + 1),
        for_other_text_(checker, start, kernels) {}

  std::vector<std::size_t> passages(std::string_view block, std::uint64_t offset) const override {
    const std::size_t most = 2 * block.size() / tuning::kBytesPerExaminedLine;
    const std::vector<std::string_view> lines = lines_without_trigrams(block, most + 1);
    if (lines.size() > most) return for_other_text_.passages(block, offset);
    std::vector<std::size_t> places;
    for (const std::string_view line : lines) {
      if (!rare_words_.occurs_in(line))
        places.push_back(line.data() - block.data() + line.size() / 2);
    }
    return around_worst(*checker_, block, places);
  }

 private:
  std::vector<std::string_view> lines_without_trigrams(std::string_view text,
                                                       std::size_t most) const {
    std::vector<std::string_view> lines;
    for (std::size_t at = 0; at < text.size() && lines.size() < most; ++at) {
      at += kernels_->find_line_without(trigrams_, text.substr(at));
      if (at == text.size()) break;
      const auto* last_end = static_cast<const char*>(memrchr(text.data(), '\n', at));
      lines.emplace_back(last_end == nullptr ? text.data() : last_end + 1, &text[at]);
    }
    return lines;
  }

  const KeyChecker* checker_;
  const Kernels* kernels_;
  TrigramSet trigrams_;
  /// The words of the lines without trigrams at the start. They clear the rarer kinds of line,
  /// which the sample is too short to have. They are many, so short ones would match by chance.
  Vocabulary rare_words_;
  /// It takes a block in which the text has changed so much that many lines lack the trigrams.
  PairScreen for_other_text_;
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
