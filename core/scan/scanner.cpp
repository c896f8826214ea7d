#include "core/scan/scanner.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/scan/text_evidence.hpp"

namespace untwist {
namespace {

/// Ranks overlapping finds. A find that only removes escapes ranks lowest, since its text is mostly
/// readable already. Otherwise the longer run wins, unless its extra digits give control
/// characters. That happens when base64 in a path has taken in the next slash.
std::tuple<bool, std::ptrdiff_t, double> rank_of(const Finding& found) {
  const std::vector<Step>& steps = found.recipe.steps;
  return {
      steps.size() > 1 || steps[0].cipher->scan.escapes == nullptr,
      std::ssize(found.run) - 2 * static_cast<std::ptrdiff_t>(count_controls(found.text.view())),
      found.gain};
}

}  // namespace

Scanner::Scanner(std::span<const std::string> words, const Kernels& kernels)
    : words_(words),
      runs_(words_.empty() ? kShortestFind : words_.words().back().size(), kernels),
      decoder_(words_) {
  if (!words_.empty()) word_finder_.emplace(words_);
}

// Of two finds that overlap, the better is kept.
void Scanner::for_each_encoded(std::string_view text, const OnFinding& report) const {
  std::optional<Finding> pending;
  runs_.for_each_run(text, [&](const CandidateRun& run) {
    if (pending && pending->run.end() <= run.text.begin())
      report(*std::exchange(pending, std::nullopt));
    std::optional<Finding> found = decoder_.decode(run);
    if (!found) return false;
    if (!pending || rank_of(*found) > rank_of(*pending)) pending = std::move(found);
    return true;
  });
  if (pending) report(*pending);
}

void Scanner::scan(std::string_view text, const OnFinding& report) const {
  const char* done = text.begin();
  const auto find_words_before = [&](const char* end) {
    while (const std::optional<Finding> found =
               word_finder_ ? word_finder_->first_in({done, end}) : std::nullopt) {
      done = found->run.end();
      report(*found);
    }
  };
  for_each_encoded(text, [&](const Finding& found) {
    find_words_before(found.run.begin());
    done = found.run.end();
    report(found);
  });
  find_words_before(text.end());
}

}  // namespace untwist
