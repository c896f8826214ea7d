#include "stages/crack/candidates.hpp"

#include <fmt/core.h>

#include <algorithm>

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

std::string describe(const Candidate& candidate) {
  std::string recipe = Recipe{candidate.steps()}.describe();
  if (candidate.title_lines == 0) return recipe;
  return recipe + ' ' + option_ref("header", std::to_string(candidate.title_lines));
}

std::string doubt(const Candidate& candidate) {
  return fmt::format("doubtful (confidence {:.2f}): {}",
                     std::min(candidate.confidence, kMaxInDoubt), candidate.doubt.cause);
}

void list_candidates(std::span<const Candidate> candidates, const CrackSetting& setting,
                     std::uint64_t line, Results& results) {
  results.listing = true;
  for (const Candidate& candidate : candidates) {
    std::string text = preview(candidate.plaintext);
    if (!results.wants_labels()) {
      text = fmt::format("{}{:.3f}\t{}\t{}", line > 0 ? fmt::format("{}\t", line) : "",
                         candidate.confidence, results.spelled(describe(candidate)), escaped(text));
    }
    results.set_label({candidate.key->spelling.key_text(), setting.result_of(candidate).get()});
    results.add(text, std::max<std::uint64_t>(line, 1));
  }
}

}  // namespace untwist
