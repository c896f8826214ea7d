// One run over any number of inputs.
#pragma once

#include <cstdint>
#include <optional>

#include "pipeline/job/job_options.hpp"
#include "pipeline/job/outputs.hpp"
#include "pipeline/job/plan.hpp"
#include "pipeline/job/reporter.hpp"
#include "stages/decode/decoder.hpp"
#include "stages/system/stop.hpp"

namespace untwist {

class Job {
 public:
  /// Lists the inputs and writes nothing. Throws `Failure` if the job is refused.
  Job(JobOptions options, DecoderFactory decoders, Report report, OnCracked on_cracked = {});

  /// Faults of an input are reported. Throws `Failure` for a failed write, or `OutputClosed`.
  Totals run(const OnSearchProgress& on_progress = {});

  // Another thread may call the rest while `run` is at work.

  Stop& stop() { return stop_; }
  Reporter& reporter() { return reporter_; }
  /// The size of all inputs as they are stored, if each has one.
  std::optional<std::uint64_t> stored_size() const;
  bool has_live_input() const;
  std::size_t input_count() const { return plan_.inputs.size(); }

 private:
  void run_inputs(Outputs& outputs, const OnSearchProgress& on_progress);

  JobOptions options_;
  DecoderFactory decoders_;
  Plan plan_;
  Reporter reporter_;
  Stop stop_;
};

}  // namespace untwist
