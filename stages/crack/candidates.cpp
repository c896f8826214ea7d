#include "stages/crack/candidates.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace untwist {
namespace {

constexpr std::size_t kPreviewSize = 60;

/// Returns the part of `plaintext` that shows where it first differs from `other`.
std::string preview(std::string_view plaintext, std::string_view other) {
  constexpr std::size_t kContext = 24;
  const auto at_character = [&](std::size_t at) {
    while (at < plaintext.size() && at > 0 && is_continuation(plaintext[at])) --at;
    return std::min(at, plaintext.size());
  };
  const std::size_t difference = std::ranges::mismatch(plaintext, other).in1 - plaintext.begin();
  const std::size_t start =
      difference + kContext / 2 > kPreviewSize ? at_character(difference - kContext) : 0;
  std::string text(plaintext.substr(start, at_character(start + kPreviewSize) - start));
  std::ranges::replace(text, '\n', ' ');
  return start > 0 ? "..." + text : text;
}

}  // namespace

std::string describe(const Solution& solution) {
  std::string recipe = Recipe{solution.steps}.describe();
  if (solution.is_in_flag) return recipe + ' ' + option_ref("match", kInsideOfFlag);
  if (solution.title_lines == 0) return recipe;
  return recipe + ' ' + option_ref("header", std::to_string(solution.title_lines));
}

std::string doubt(const Solution& solution) {
  return fmt::format("doubtful (confidence {:.2f}): {}",
                     std::floor(100 * solution.confidence) / 100, solution.warning.text);
}

void list_candidates(std::span<const Solution> solutions, const CrackSetting& setting,
                     std::uint64_t line, Results& results) {
  results.listing = true;
  for (const Solution& solution : solutions) {
    // The first solution is compared with the second, and all others with the first.
    const std::size_t other = &solution == solutions.data() ? 1 : 0;
    std::string text =
        preview(solution.plaintext, other < solutions.size() ? solutions[other].plaintext : "");
    if (!results.wants_labels()) {
      text = fmt::format("{}{:.3f}\t{}\t{}", line > 0 ? fmt::format("{}\t", line) : "",
                         solution.confidence, results.spelled(describe(solution)), escaped(text));
    }
    results.set_label(
        {solution.steps.back().key->options.key_text(), setting.result_of(solution).get()});
    results.add(text, std::max<std::uint64_t>(line, 1));
  }
}

}  // namespace untwist
