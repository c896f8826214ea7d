#include "pipeline/job.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "core/text.hpp"
#include "pipeline/input_flow.hpp"
#include "pipeline/scheduler.hpp"
#include "stages/io/follower.hpp"

namespace untwist {
namespace {

/// A followed name, as one input after another.
class FollowedInputs {
 public:
  FollowedInputs(const std::string& path, NameWatcher& watcher, const Stop& stop)
      : follower_(path, watcher, stop),
        input_{.name = path, .kind = Input::Kind::live, .open = [this](const Stop& /*stop*/) {
                 return follower_.open();
               }} {}

  /// Null if the last input ended by an error, which would only repeat itself.
  const Input* next() {
    if (!std::exchange(started_, true)) {
      if (!status_of(input_.name)) warn("waiting for the file to appear");
      return &input_;
    }
    const auto change = follower_.take_change();
    if (change) warn(fmt::format("the file was {}; starting over", *change));
    return change ? &input_ : nullptr;
  }

 private:
  void warn(std::string text) { input_.note = Note{Severity::warning, 0, std::move(text)}; }

  Follower follower_;
  Input input_;
  bool started_ = false;
};

}  // namespace

Job::Job(JobOptions options, DecoderFactory decoders, Report report)
    : options_(std::move(options)),
      decoders_(std::move(decoders)),
      reporter_(std::move(report), options_.results.quiet) {
  check_options(options_);
  plan_ = make_plan(options_);
  // The limit does not change the result, and larger blocks gain nothing.
  constexpr std::size_t kLargestChunk = 64 << 20;
  options_.chunk_size = std::clamp<std::size_t>(options_.chunk_size, 1, kLargestChunk);
}

Totals Job::run() {
  Outputs outputs(options_, stop_);
  if (options_.output.skip_existing) {
    const std::string files = counted(plan_.skipped_existing, "file");
    reporter_.note("",
                   {Severity::notice, 0, fmt::format("skipped {} with existing results", files)});
  }
  try {
    run_inputs(outputs);
  } catch (...) {
    reporter_.end_all_inputs();
    outputs.flush();
    throw;
  }
  reporter_.end_all_inputs();
  const Totals totals = reporter_.totals();
  outputs.close(!stop_.requested() && !totals.incomplete);
  if (options_.output.check) {
    reporter_.note("",
                   {Severity::notice, 0,
                    fmt::format("checked {}: {} passed, {} failed", counted(totals.files, "file"),
                                totals.files - totals.failed_checks, totals.failed_checks)});
  }
  return totals;
}

void Job::run_inputs(Outputs& outputs) {
  Workers workers(options_.threads);
  const Helpers helpers{std::bind_front(&Workers::share, &workers), stop_.token()};
  const JobContext context{&options_, &decoders_, &helpers, &outputs, &reporter_, &stop_};
  std::optional<NameWatcher> watcher;
  std::optional<FollowedInputs> followed;
  if (options_.follow) {
    watcher.emplace([this](const std::string& path, std::string how) {
      reporter_.note(path, {Severity::verdict, 0, std::move(how)});
    });
    followed.emplace(options_.operands.front().word, *watcher, stop_);
  }
  auto listed = plan_.inputs.begin();
  const auto next_input = [&]() -> const Input* {
    if (followed) return followed->next();
    return listed == plan_.inputs.end() ? nullptr : &*listed++;
  };
  const auto next_flow = [&]() -> std::unique_ptr<Flow> {
    const Input* input = next_input();
    return input == nullptr ? nullptr : std::make_unique<InputFlow>(*input, context);
  };
  run_flows(next_flow, workers, stop_);
}

std::optional<std::uint64_t> Job::stored_size() const {
  if (has_live_input()) return std::nullopt;
  std::uint64_t size = 0;
  for (const Input& input : plan_.inputs) {
    const auto status = input.is_standard_input() ? status_of(STDIN_FILENO) : status_of(input.name);
    if (status && input.kind == Input::Kind::file) size += status->st_size;
  }
  return size;
}

bool Job::has_live_input() const {
  return options_.follow ||
         std::ranges::find(plan_.inputs, Input::Kind::live, &Input::kind) != plan_.inputs.end();
}

}  // namespace untwist
