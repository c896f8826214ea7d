// `untwist scan`.

#include <unistd.h>

#include <cstdlib>
#include <string_view>

#include "core/error.hpp"
#include "pipeline/cli/commands.hpp"
#include "pipeline/cli/run_job.hpp"

namespace untwist::cli {
namespace {

bool writes_to_color_terminal(const OutputOptions& output) {
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets it.
    return std::string_view(value != nullptr ? value : "");
  };
  return !output.file && !output.directory && isatty(STDOUT_FILENO) != 0 &&
         variable("NO_COLOR").empty() && variable("TERM") != "dumb";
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
