// The sinks of one job.
#pragma once

#include <memory>
#include <optional>

#include "pipeline/job/job_options.hpp"
#include "stages/system/stop.hpp"
#include "stages/write/shared_sink.hpp"

namespace untwist {

/// Any thread may call the member functions.
class Outputs {
 public:
  /// Opens the sinks that all inputs share. Throws `Failure`.
  Outputs(const JobOptions& job, Stop& stop);

  /// Returns the sink for `input`. If each input has its own sink, the caller must close it.
  std::shared_ptr<Sink> open(const Input& input) const;

  void write_rejects(std::string_view lines);
  void flush();

  /// Whether results are being written directly to `file`, so that reading it might never end.
  bool is_written(FileId file) const { return file == standard_output_; }

  /// Closes the outputs. The shared output is published only if `whole` is true.
  void close(bool whole);

 private:
  const JobOptions* job_;
  Stop* stop_;
  std::shared_ptr<Sink> shared_;
  std::optional<SharedSink> rejects_;
  std::optional<FileId> standard_output_;
};

}  // namespace untwist
