// The library's functions that decode and encode strings, and lists of them.

#include <algorithm>
#include <memory>
#include <memory_resource>
#include <optional>
#include <vector>

#include "pipeline/api/call.hpp"
#include "pipeline/api/text_plan.hpp"
#include "pipeline/engine/cpus.hpp"

namespace untwist {
namespace api {
namespace {

/// The match statistics and the warning that one thread has collected from its texts.
struct Findings {
  struct Warning {
    std::size_t item;
    std::string text;
  };

  void add(const Findings& other) {
    match_stats.add(other.match_stats);
    if (other.warning && (!warning || other.warning->item < warning->item)) warning = other.warning;
  }

  MatchStats match_stats;
  std::optional<Warning> warning;  ///< Only the first is kept.
};

/// Processes one thread's texts, in increasing order of index. Its functions throw `Failure` for an
/// invalid text or key.
class TextWorker {
 public:
  /// `keys` is empty or has one key for each text. The thread is given whole batches of texts.
  TextWorker(const TextPlan& plan, Texts texts, Texts keys, std::size_t batch_size,
             const Executor& executor)
      : plan_(&plan),
        texts_(texts),
        keys_(keys),
        batch_size_(batch_size),
        runner_({{.fail_fast = true}, plan.options().exact, plan.line_recipe()}, executor) {}

  /// Tries the fast path for a text that is one line. The rest of the text's batch is decoded along
  /// with it. The result is valid until the next call.
  std::optional<std::string_view> try_line(std::size_t item) {
    if (plan_->is_checked(item)) return std::nullopt;
    if (item >= first_item_ + results_.size()) {
      const std::size_t count = std::min(batch_size_ - item % batch_size_, texts_.size() - item);
      first_item_ = item;
      results_ = runner_.run_lines(texts_.subspan(item, count),
                                   keys_.empty() ? keys_ : keys_.subspan(item, count));
    }
    return results_[item - first_item_];
  }

  std::string run(std::size_t item) {
    const std::string_view text = texts_[item];
    const std::string_view key = keys_.empty() ? "" : keys_[item];
    const Options& options = plan_->options();
    // Normally only the first texts give warnings. But a CSV cell that was escaped so that a
    // spreadsheet does not run it as a formula deserves a warning in any row.
    runner_.set_quiet(!plan_->is_checked(item) && (!options.csv_field || findings.warning));
    const std::optional<DecoderFactory> own = plan_->own_decoders(item, key);
    const DecoderFactory& decoders = own ? *own : plan_->decoders();
    StringRunner::Outcome outcome = run_text(runner_, text, decoders, Severity::record_error);
    findings.match_stats.add(outcome.match_stats);
    if (!findings.warning && !outcome.diagnostics.empty())
      findings.warning = {item, outcome.diagnostics.front().text};
    return std::move(outcome.text);
  }

  Findings findings;

 private:
  const TextPlan* plan_;
  Texts texts_;
  Texts keys_;
  std::size_t batch_size_;
  StringRunner runner_;
  std::size_t first_item_ = 0;  ///< The item whose result is the first in `results_`.
  StringRunner::LineResults results_;
};

/// Stores the results of one thread. Allocating a string for each result would cost more than
/// decoding it.
class alignas(64) Arena {
 public:
  std::string_view keep(std::string_view result) {
    if (result.empty()) return "";
    char* place = static_cast<char*>(memory_.allocate(result.size(), 1));
    return {place, result.copy(place, result.size())};
  }

 private:
  std::pmr::monotonic_buffer_resource memory_{std::pmr::new_delete_resource()};
};

/// Chooses a batch size that is large enough for threads to contend rarely, and small enough for
/// them to finish at about the same time.
Items in_batches(Texts texts) {
  constexpr std::size_t kBytes = 64 << 10;
  constexpr std::size_t kOverhead = 64;
  std::size_t size = 1;
  for (const std::string_view text : texts) size += text.size() + kOverhead;
  return {texts.size(), 1 + kBytes * texts.size() / size};
}

/// Reports the errors and warnings that apply to the call as a whole, once all texts are done.
void conclude(const TextPlan& plan, const Findings& findings, std::size_t texts) {
  if (const auto errors = findings.match_stats.errors(); !errors.empty())
    throw Failure("{}", errors.front().text);
  const auto& on_warning = plan.options().on_warning;
  if (!on_warning) return;
  for (const KeyWarning& warning : plan.decoders().warnings)
    on_warning(with_flags(diagnostic_for(warning).text));
  if (!findings.warning) return;
  const auto& [item, text] = *findings.warning;
  on_warning(with_flags(texts > 1 ? fmt::format("item {}: {}", item, text) : text));
}

std::string map_text(std::string_view text, const Options& options, Direction direction) {
  const TextPlan plan({&text, 1}, {}, options, direction);
  std::optional<Workers> workers;
  if (text.size() >= StringRunner::kLongText) workers.emplace(useful_threads(options.threads));
  const Executor executor =
      workers ? executor_of(*workers, options.stop) : Executor{.stop = options.stop};
  TextWorker worker(plan, {&text, 1}, {}, 1, executor);
  const std::optional<std::string_view> line = worker.try_line(0);
  std::string result = line ? std::string(*line) : worker.run(0);
  conclude(plan, worker.findings, 1);
  return result;
}

TextList map_each(Texts texts, Texts keys, const Options& options, Direction direction) {
  const TextPlan plan(texts, keys, options, direction);
  Workers workers(useful_threads(options.threads));
  const Executor executor = executor_of(workers, options.stop);
  std::vector<std::unique_ptr<TextWorker>> text_workers(workers.size());
  const auto arenas = std::make_shared<std::vector<Arena>>(workers.size());
  std::vector<std::string_view> results(texts.size());
  const Items items = in_batches(texts);
  for_each_item(items, workers, options.stop, [&](std::size_t thread, std::size_t i) {
    std::unique_ptr<TextWorker>& worker = text_workers[thread];
    if (!worker)
      worker = std::make_unique<TextWorker>(plan, texts, keys, items.batch_size, executor);
    const std::optional<std::string_view> line = worker->try_line(i);
    Arena& arena = (*arenas)[thread];
    results[i] = line ? arena.keep(*line) : arena.keep(worker->run(i));
  });
  Findings findings;
  for (const auto& worker : text_workers) {
    if (worker) findings.add(worker->findings);
  }
  conclude(plan, findings, texts.size());
  return {std::move(results), arenas};
}

}  // namespace
}  // namespace api

std::string decode(std::string_view text, const Options& options) {
  return api::with_public_errors([&] { return api::map_text(text, options, Direction::decode); });
}

std::string encode(std::string_view text, const Options& options) {
  return api::with_public_errors([&] { return api::map_text(text, options, Direction::encode); });
}

TextList decode_each(api::Texts texts, const Options& options, api::Texts keys) {
  return api::with_public_errors(
      [&] { return api::map_each(texts, keys, options, Direction::decode); });
}

TextList encode_each(api::Texts texts, const Options& options, api::Texts keys) {
  return api::with_public_errors(
      [&] { return api::map_each(texts, keys, options, Direction::encode); });
}

}  // namespace untwist
