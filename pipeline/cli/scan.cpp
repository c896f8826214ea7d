// `untwist scan`.

#include <unistd.h>

#include "core/error.hpp"
#include "pipeline/cli/commands.hpp"
#include "pipeline/cli/run_job.hpp"

namespace untwist::cli {
namespace {

bool writes_to_color_terminal(const OutputOptions& output) {
  return !output.file && !output.directory && isatty(STDOUT_FILENO) != 0 &&
         environment("NO_COLOR").empty() && environment("TERM") != "dumb";
}

}  // namespace

int scan(const Arguments& arguments, Console& console) {
  const JobOptions& job = arguments.job;
  ScanOptions options = arguments.scan;
  if (options.replaces && job.results.layout == Layout::json)
    throw Failure(
        "--replace rewrites the input, and --json lists what was found; give only one of them");
  options.has_color = arguments.color.value_or(writes_to_color_terminal(job.output));
  const Totals totals = run_job(job, scanning(options, *job.kernels), arguments.stats, console);
  if (exit_status(totals.worst) != 0) return 2;
  return options.replaces || totals.records > 0 ? 0 : 1;
}

}  // namespace untwist::cli
