// The sinks of one job.
#pragma once

#include <memory>
#include <optional>

#include "pipeline/job/archived_answers.hpp"
#include "pipeline/job/decoding.hpp"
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
  std::shared_ptr<Sink> open(const Input& input, const std::shared_ptr<const Decoding>& decoding);

  void write_rejects(std::string_view lines);
  void flush();

  /// Whether results are being written directly to `file`, so that reading it might never end.
  bool is_written(FileId file) const { return file == standard_output_; }

  /// Closes the outputs. The shared output is published only if `whole` is true.
  void close(bool whole);

 private:
  std::unique_ptr<Source> open_answers(const std::string& path, const Input& input,
                                       const std::shared_ptr<const Decoding>& decoding);

  const JobOptions* job_;
  Stop* stop_;
  std::shared_ptr<Sink> shared_;
  std::optional<SharedSink> rejects_;
  std::optional<FileId> standard_output_;
  /// The inputs of `--check` are written strictly in order, so this needs no lock.
  std::optional<ArchivedAnswers> archived_answers_;
};

}  // namespace untwist
