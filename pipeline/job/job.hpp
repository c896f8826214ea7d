// A job is one run of the pipeline over any number of inputs.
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
  /// Lists the inputs, but writes nothing yet. Throws `Failure` if the options or paths are
  /// invalid.
  Job(JobOptions options, DecoderFactory decoders, DiagnosticHandler report,
      OnCracked on_cracked = {});

  /// Errors in an input are reported as diagnostics. Throws `Failure` if a write fails, or
  /// `OutputClosed` if the reader of the output has gone away.
  Totals run(const OnSearchProgress& on_progress = {});

  // Another thread may call the remaining functions while `run` is executing.

  Stop& stop() { return stop_; }
  Reporter& reporter() { return reporter_; }
  /// Returns the total size of the inputs on disk, or `nullopt` if any input is live.
  std::optional<std::uint64_t> stored_size() const;
  bool has_live_input() const;
  std::size_t input_count() const { return plan_.inputs().size(); }

 private:
  void run_inputs(Outputs& outputs, const OnSearchProgress& on_progress);
  void report_on_manifest(const std::vector<InputDiagnostic>& diagnostics);
  void report_at_end(std::size_t skipped_at_start);

  JobOptions options_;
  Plan plan_;
  Reporter reporter_;
  Stop stop_;
};

}  // namespace untwist
