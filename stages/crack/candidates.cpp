#include "stages/crack/candidates.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace untwist {
namespace {

std::string preview(std::string_view plaintext) {
  std::size_t size = std::min<std::size_t>(plaintext.size(), 60);
  while (size < plaintext.size() && size > 0 && is_continuation(plaintext[size])) --size;
  std::string text(plaintext.substr(0, size));
  std::ranges::replace(text, '\n', ' ');
  return text;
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
    std::string text = preview(solution.plaintext);
    if (!results.wants_labels()) {
      text = fmt::format("{}{:.3f}\t{}\t{}", line > 0 ? fmt::format("{}\t", line) : "",
                         solution.confidence, results.spelled(describe(solution)), escaped(text));
    }
    results.set_label(
        {solution.steps.back().key->spelling.key_text(), setting.result_of(solution).get()});
    results.add(text, std::max<std::uint64_t>(line, 1));
  }
}

}  // namespace untwist
