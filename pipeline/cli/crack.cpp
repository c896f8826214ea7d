// `untwist crack`.

#include "pipeline/cli/commands.hpp"
#include "pipeline/cli/run_job.hpp"

namespace untwist::cli {

int crack(const Arguments& arguments, Console& console) {
  JobOptions job = arguments.job;
  if (arguments.crack.per_line) job.chunk_size = std::min(job.chunk_size, kPerLineChunkSize);
  CrackOptions options = arguments.crack;
  options.follows = job.follow;
  return exit_status(
      run_job(job, cracking(arguments.cipher, options, *job.kernels), arguments.stats, console)
          .worst);
}

}  // namespace untwist::cli
