// Runs a job for the command line, and prints its diagnostics, progress and statistics.
#pragma once

#include "pipeline/cli/console.hpp"
#include "pipeline/job/job_options.hpp"
#include "pipeline/job/reporter.hpp"
#include "stages/decode/decoder.hpp"

namespace untwist::cli {

Totals run_job(const JobOptions& options, DecoderFactory decoders, bool stats, Console& console);

}  // namespace untwist::cli
