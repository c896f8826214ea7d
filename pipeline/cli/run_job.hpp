// Runs a job for a person: with diagnostics, progress, statistics and an exit status.
#pragma once

#include "pipeline/cli/console.hpp"
#include "pipeline/job/job_options.hpp"
#include "stages/decode/decoder.hpp"

namespace untwist::cli {

int run_job(const JobOptions& options, DecoderFactory decoders, bool stats, Console& console);

}  // namespace untwist::cli
