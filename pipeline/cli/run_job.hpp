// Runs a job for the command line: prints diagnostics, progress and statistics, and returns the
// exit status.
#pragma once

#include "pipeline/cli/console.hpp"
#include "pipeline/job/job_options.hpp"
#include "stages/decode/decoder.hpp"

namespace untwist::cli {

int run_job(const JobOptions& options, DecoderFactory decoders, bool stats, Console& console);

}  // namespace untwist::cli
