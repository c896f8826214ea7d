// The library's functions that find keys.

#include <algorithm>
#include <functional>
#include <utility>

#include "core/tuning.hpp"
#include "pipeline/api/call.hpp"
#include "pipeline/api/options.hpp"
#include "pipeline/engine/cpus.hpp"
#include "stages/crack/cracking.hpp"

namespace untwist {
namespace api {
namespace {

CrackOptions crack_options(const Options& options) {
  if (options.max_key_length == 0U || options.effort == 0U)
    throw Failure("--max-key-length and --effort take a whole number of at least 1");
  CrackOptions search{.per_line = options.per_line,
                      .cribs = options.cribs,
                      .known = options.known,
                      .restores_spaces = options.spaces,
                      .key_length = options.key_length,
                      .reports_each_key = true};
  if (options.crib) search.cribs.push_back(*options.crib);
  search.max_key_length = options.max_key_length.value_or(search.max_key_length);
  search.effort = options.effort.value_or(search.effort);
  return search;
}

bool has_several_lines(std::string_view text) {
  take_line(text, line_endings_of(text));
  return !std::ranges::all_of(text, is_line_end);
}

/// The state that all texts of one call share. Any number of threads may use it at once.
class Searches {
 public:
  explicit Searches(const Options& options)
      : options_(&options),
        decoders_(cracking(cipher_options(options, Direction::decode), crack_options(options),
                           best_kernels())),
        workers_(useful_threads(options.threads)),
        executor_(executor_of(workers_, options.stop)) {}

  Workers& workers() { return workers_; }

  Cracked crack(std::string_view text) const {
    if (options_->per_line && has_several_lines(text))
      throw Failure(
          "with --per-line a text is one line, since it has one result; give a list of lines");
    StringRunner runner({.exact = options_->exact}, executor_);
    StringRunner::Outcome outcome = run_text(runner, text, decoders_, Severity::fatal);
    for (const KeyWarning& warning : decoders_.warnings)
      outcome.diagnostics.push_back(diagnostic_for(warning));
    for (const InputDiagnostic& error : outcome.match_stats.errors())
      outcome.diagnostics.push_back(error);
    const CrackResult* answer = outcome.cracked.get();
    std::vector<Diagnostic> diagnostics;
    diagnostics.reserve(outcome.diagnostics.size());
    for (const InputDiagnostic& diagnostic : outcome.diagnostics)
      diagnostics.push_back(diagnostic_of("", diagnostic));
    const bool doubtful = std::ranges::any_of(diagnostics, &Diagnostic::status);
    if (answer == nullptr) {
      if (!doubtful) diagnostics.push_back({"", 0, "there is no message to crack", 1});
      return {.text = std::string(text), .diagnostics = std::move(diagnostics)};
    }
    std::vector<RecipeStep> recipe = public_recipe(*answer->recipe);
    return {.text = std::move(outcome.text),
            .cipher = recipe.back().cipher,
            .key = recipe.back().key,
            .confidence =
                doubtful && answer->confidence >= tuning::kSureConfidence ? 0 : answer->confidence,
            .doubtful = doubtful,
            .language = std::string(answer->language),
            .steps = separate_steps(*answer),
            .diagnostics = std::move(diagnostics),
            .recipe = std::move(recipe)};
  }

 private:
  const Options* options_;
  DecoderFactory decoders_;
  Workers workers_;
  Executor executor_;
};

}  // namespace
}  // namespace api

Cracked crack(std::string_view text, const Options& options) {
  return api::with_public_errors([&] { return api::Searches(options).crack(text); });
}

std::vector<Cracked> crack_each(std::span<const std::string_view> texts, const Options& options) {
  return api::with_public_errors([&] {
    api::Searches searches(options);
    std::vector<Cracked> results(texts.size());
    api::for_each_item(
        {texts.size(), 1}, searches.workers(), options.stop,
        [&](std::size_t /*thread*/, std::size_t i) { results[i] = searches.crack(texts[i]); });
    return results;
  });
}

}  // namespace untwist
