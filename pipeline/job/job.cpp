#include "pipeline/job/job.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <list>
#include <vector>

#include "core/text/text.hpp"
#include "pipeline/engine/scheduler.hpp"
#include "pipeline/job/directory_flow.hpp"
#include "pipeline/job/flags.hpp"
#include "pipeline/job/followed_inputs.hpp"
#include "pipeline/job/input_flow.hpp"

namespace untwist {
namespace {

JobOptions prepared(JobOptions options) {
  check_options(options);
  options.results.spell_option = as_flag;
  // Limiting the chunk size does not change the result, and larger chunks are no faster.
  constexpr std::size_t kLargestChunk = 64 << 20;
  options.chunk_size = std::clamp<std::size_t>(options.chunk_size, 1, kLargestChunk);
  return options;
}

InputDiagnostic skipped(std::size_t count, std::string_view noun) {
  return {Severity::info, 0, fmt::format("skipped {} with existing results", counted(count, noun))};
}

}  // namespace

Job::Job(JobOptions options, DecoderFactory decoders, DiagnosticHandler report,
         OnCracked on_cracked)
    : options_(prepared(std::move(options))),
      plan_(options_, std::move(decoders)),
      reporter_(std::move(report), std::move(on_cracked), options_.results.quiet) {}

Totals Job::run(const OnSearchProgress& on_progress) {
  Outputs outputs(options_, stop_);
  const std::size_t skipped_files = plan_.skipped();
  // A mistyped path must not empty an existing report.
  if (plan_.key_report() != nullptr &&
      (skipped_files > 0 || std::ranges::any_of(plan_.inputs(), &Input::is_read)))
    plan_.key_report()->open(stop_);
  if (const Manifest* manifest = plan_.manifest()) report_on_manifest(manifest->warnings());
  if (options_.output.skip_existing) reporter_.report("", skipped(skipped_files, "file"));
  try {
    run_inputs(outputs, on_progress);
  } catch (...) {
    reporter_.end_all_inputs();
    outputs.flush();
    throw;
  }
  outputs.flush();
  if (!stop_.requested()) report_at_end(skipped_files);
  reporter_.end_all_inputs();
  const Totals totals = reporter_.totals();
  if (plan_.key_report() != nullptr) plan_.key_report()->close();
  outputs.close(!stop_.requested() && !totals.incomplete);
  if (options_.output.check) {
    reporter_.report("",
                     {Severity::info, 0,
                      fmt::format("checked {}: {} passed, {} failed", counted(totals.files, "file"),
                                  totals.files - totals.failed_checks, totals.failed_checks)});
  }
  return totals;
}

void Job::report_on_manifest(const std::vector<InputDiagnostic>& diagnostics) {
  const std::string& path = options_.manifest.value();
  for (const InputDiagnostic& diagnostic : diagnostics) reporter_.report(path, diagnostic);
  reporter_.end_input(path);
}

// What the archives hold is known only after they have been read.
void Job::report_at_end(std::size_t skipped_at_start) {
  if (const Manifest* manifest = plan_.manifest()) report_on_manifest(manifest->unused_rows());
  if (plan_.skipped() > skipped_at_start)
    reporter_.report("", skipped(plan_.skipped() - skipped_at_start, "member"));
  const Totals totals = reporter_.totals();
  if (totals.files > 0 || plan_.skipped() > 0 || totals.worst > Severity::info) return;
  reporter_.report("", {plan_.selection().severity_if_empty, 0,
                        "there is no file to read; --glob, --exclude and --hidden apply to the "
                        "members of an archive too"});
}

void Job::run_inputs(Outputs& outputs, const OnSearchProgress& on_progress) {
  Workers workers(options_.threads);
  const Executor executor{std::bind_front(&Workers::parallel_for, &workers), stop_.token(),
                          on_progress};
  const JobContext context{&options_, &plan_, &executor, &outputs, &reporter_, &stop_};
  const auto flow_of = [&](const Input* input) {
    return input == nullptr ? nullptr : std::make_unique<InputFlow>(*input, context);
  };
  if (!options_.follow) {
    auto listed = plan_.inputs().begin();
    const NextFlow next = [&] {
      return flow_of(listed == plan_.inputs().end() ? nullptr : &*listed++);
    };
    return run_flows({&next, 1}, workers, stop_);
  }

  std::optional<NameWatcher> watcher;
  std::list<FollowedInputs> followed;
  std::vector<std::string> directories;
  std::vector<NextFlow> strands;
  for (const Operand& operand : options_.operands) {
    if (operand.is_directory()) {
      directories.push_back(operand.word);
      continue;
    }
    if (!watcher) watcher.emplace();
    FollowedInputs& inputs =
        followed.emplace_back(operand.word, options_.only_new, reporter_, *watcher, stop_);
    strands.emplace_back([&] { return flow_of(inputs.next()); });
  }
  std::unique_ptr<Flow> tree;
  if (!directories.empty()) {
    tree = std::make_unique<DirectoryFlow>(std::move(directories), context);
    strands.emplace_back([&tree] { return std::move(tree); });
  }
  run_flows(strands, workers, stop_);
}

std::optional<std::uint64_t> Job::stored_size() const {
  if (has_live_input()) return std::nullopt;
  std::uint64_t size = 0;
  for (const Input& input : plan_.inputs()) {
    const auto status = input.is_standard_input() ? status_of(STDIN_FILENO) : status_of(input.name);
    if (status && input.kind == Input::Kind::file) size += status->st_size;
  }
  return size;
}

bool Job::has_live_input() const {
  return options_.follow ||
         std::ranges::find(plan_.inputs(), Input::Kind::live, &Input::kind) != plan_.inputs().end();
}

}  // namespace untwist
