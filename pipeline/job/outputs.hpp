// The sinks of one job.
#pragma once

#include <memory>
#include <optional>

#include "pipeline/job/job_options.hpp"
#include "stages/system/stop.hpp"
#include "stages/write/shared_sink.hpp"

namespace untwist {

/// Any thread may call it.
class Outputs {
 public:
  /// Opens the sinks that all inputs share. Throws `Failure`.
  Outputs(const JobOptions& job, Stop& stop);

  /// The sink for `input`. If the options are per input, the caller closes it.
  std::shared_ptr<Sink> open(const Input& input) const;

  void write_rejects(std::string_view lines);
  void flush();

  /// Whether `file` is being written as the results come, so that reading it might never end.
  bool is_written(FileId file) const { return file == standard_output_; }

  /// Publishes the shared output only if it is `whole`.
  void close(bool whole);

 private:
  const JobOptions* job_;
  Stop* stop_;
  std::shared_ptr<Sink> shared_;
  std::optional<SharedSink> rejects_;
  std::optional<FileId> standard_output_;
};

}  // namespace untwist
