// `untwist crack`.

#include "core/error.hpp"
#include "pipeline/cli/commands.hpp"
#include "pipeline/cli/run_job.hpp"

namespace untwist::cli {

int crack(const Arguments& arguments, Console& console) {
  JobOptions job = arguments.job;
  if (arguments.crack.per_line) job.chunk_size = std::min(job.chunk_size, kPerLineChunkSize);
  if (job.output.report && (arguments.crack.per_line || arguments.crack.top))
    throw Failure(
        "--report writes one recipe for each input, so it cannot be used with --per-line or --top; "
        "use --json instead");
  job.cipher = arguments.cipher;
  CrackOptions options = arguments.crack;
  options.follows = job.follow;
  return exit_status(
      run_job(job, cracking(arguments.cipher, options, *job.kernels), arguments.stats, console)
          .worst);
}

}  // namespace untwist::cli
