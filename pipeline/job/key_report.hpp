// Writes the file that `crack --report` names.
#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>

#include "pipeline/job/job_options.hpp"
#include "stages/write/writer.hpp"

namespace untwist {

/// Each row is written as soon as its input ends, so that a run that is killed can be resumed. Any
/// thread may call the member functions, which throw `Failure` if a write fails.
class KeyReport {
 public:
  /// With `--skip-existing`, it reads the report of the earlier run. `job` must outlive it.
  explicit KeyReport(const JobOptions& job);

  /// Takes over the earlier run's row for `input`, and returns false if there is none.
  bool keep_earlier_row(const std::string& input);

  void open(Stop& stop);
  /// `result` is null if the input had nothing to decode.
  void add(const std::string& input, const CrackResult* result, bool is_doubtful);
  void close();

 private:
  void write(std::string_view rows);

  const JobOptions* job_;
  std::unordered_map<std::string, std::string> earlier_rows_;
  std::mutex mutex_;
  std::string unwritten_;
  std::optional<Writer> writer_;
};

}  // namespace untwist
