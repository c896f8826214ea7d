#include "pipeline/cli/run_job.hpp"

#include <unistd.h>

#include <algorithm>
#include <bitset>
#include <mutex>

#include "pipeline/cli/progress.hpp"
#include "pipeline/cli/supervisor.hpp"
#include "pipeline/job/decode_command.hpp"
#include "pipeline/job/job.hpp"

namespace untwist::cli {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

/// Which kinds of progress can be shown on standard error.
enum class ProgressMode : std::uint8_t {
  none,  ///< For example, standard error is not a terminal, or the user is typing input on it.
  /// Results go to the same terminal, so progress is shown only during a key search, when there are
  /// none.
  searches,
  all,
};

ProgressMode progress_mode(const JobOptions& options, const Job& job) {
  const auto terminal = status_of(STDERR_FILENO);
  if (options.results.quiet || !terminal || isatty(STDERR_FILENO) == 0) return ProgressMode::none;
  const auto is_that_terminal = [&](const auto& file) {
    const auto status = status_of(file);
    return status && S_ISCHR(status->st_mode) && status->st_rdev == terminal->st_rdev;
  };
  if (options.reads_standard_input() && is_that_terminal(STDIN_FILENO)) return ProgressMode::none;
  const bool has_results =
      options.output.file
          ? *options.output.file == "/dev/tty" || is_that_terminal(*options.output.file)
          : !options.output.is_per_input() && is_that_terminal(STDOUT_FILENO);
  if (!has_results) return ProgressMode::all;
  // With several inputs, one input's results could be printed while another is being searched.
  return job.input_count() == 1 && !options.follow ? ProgressMode::searches : ProgressMode::none;
}

/// Redraws the progress line, and removes it at the end.
class ProgressDisplay {
 public:
  ProgressDisplay(Job& job, ProgressMode mode, Console& console)
      : job_(&job), mode_(mode), console_(&console) {}
  ProgressDisplay(const ProgressDisplay&) = delete;
  ProgressDisplay& operator=(const ProgressDisplay&) = delete;
  ~ProgressDisplay() { console_->show_status(""); }

  void update() {
    const pid_t foreground = tcgetpgrp(STDERR_FILENO);
    if (foreground > 0 && foreground != getpgrp()) return;
    std::size_t columns = terminal_columns(STDERR_FILENO);
    if (columns == 0) columns = 80;
    const std::string bytes = mode_ == ProgressMode::all ? line_of_bytes(columns) : "";
    const std::lock_guard lock(mutex_);
    console_->show_status(
        search_.cipher.empty() ? bytes : search_line(search_, seconds_since(start_), columns));
  }

  /// Any thread may call it. Results are printed as soon as a search ends, so the status line is
  /// cleared immediately instead of at the next update.
  void report(SearchProgress search) {
    const std::lock_guard lock(mutex_);
    search_ = search;
    if (search.cipher.empty()) console_->show_status("");
  }

 private:
  std::string line_of_bytes(std::size_t columns) {
    if (!std::exchange(measured_, true)) total_ = job_->stored_size();

    const std::uint64_t done = job_->reporter().totals().stored_bytes;
    moved_ <<= 1;
    moved_[0] = done != std::exchange(done_, done);
    // Hide the progress line for a log that grows only occasionally. It is not a running task, and
    // its lines may be printed to this terminal.
    const bool hidden = job_->stop().requested() || (!total_ && moved_.count() < moved_.size() / 2);
    return hidden ? "" : progress_line(done, total_, seconds_since(start_), columns);
  }

  Job* job_;
  ProgressMode mode_;
  Console* console_;
  Clock::time_point start_ = Clock::now();
  bool measured_ = false;
  std::optional<std::uint64_t> total_;
  std::uint64_t done_ = 0;
  std::bitset<16> moved_{0xFFFF};  ///< Whether each of the last updates saw more bytes.
  std::mutex mutex_;
  SearchProgress search_;
};

Totals run_supervised(Job& job, ProgressMode mode, Console& console) {
  ProgressDisplay display(job, mode, console);
  std::vector<Timer> timers;
  OnSearchProgress on_progress;
  if (mode != ProgressMode::none) {
    timers.push_back({500ms, 200ms, [&] { display.update(); }});
    on_progress = std::bind_front(&ProgressDisplay::report, &display);
  }
  if (job.has_live_input())
    timers.push_back({1min, 1min, [&] { job.reporter().report_suppressed(); }});
  Totals totals;
  supervise(job.stop(), [&] { totals = job.run(on_progress); }, timers);
  return totals;
}

}  // namespace

Totals run_job(const JobOptions& options, DecoderFactory decoders, bool stats, Console& console) {
  const auto start = Clock::now();
  if (!options.results.quiet) console.warn(decoders.warnings);
  Job job(
      options, std::move(decoders),
      [&](std::string_view input, const InputDiagnostic& diagnostic) {
        console.report(input, diagnostic);
      },
      [&](const Input& input, const CrackResult& result) {
        console.report(input.name,
                       {Severity::info, 0, decode_command(result, input, options.text)});
      });
  const Totals totals = run_supervised(job, progress_mode(options, job), console);
  if (stats) console.report(statistics_line(totals, seconds_since(start)));
  return totals;
}

}  // namespace untwist::cli
