// Decides which inputs a job processes, how it decodes each, and where their results go.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "pipeline/job/decoding.hpp"
#include "pipeline/job/job_options.hpp"
#include "pipeline/job/key_report.hpp"
#include "pipeline/job/manifest.hpp"
#include "pipeline/job/targets.hpp"

namespace untwist {

/// The outputs are checked before anything is written. The exception is the results of the members
/// of an archive, whose names are known only as it is read. Any thread may call the member
/// functions.
class Plan {
 public:
  /// `options` must outlive the plan. Throws `Failure` for outputs that would collide with each
  /// other or with an input.
  explicit Plan(const JobOptions& options, DecoderFactory decoders = {});

  const std::vector<Input>& inputs() const { return inputs_; }
  const Selection& selection() const { return selection_; }
  /// The number of inputs so far that `--skip-existing` has found to be done.
  std::size_t skipped() const { return skipped_; }

  // These two are null unless the options ask for them.
  const Manifest* manifest() const { return manifest_.get(); }
  KeyReport* key_report() const { return key_report_.get(); }

  /// The result has no decoders if the manifest has no row for `input`. Throws `Failure` if its row
  /// is ambiguous.
  std::shared_ptr<const Decoding> decoding_of(const Input& input);

  /// With `--out-dir`, sets `input.output` if that is unset. Returns false if the input is to be
  /// skipped, because it is done. Throws `Failure` if its result cannot have that path.
  bool reserve_output(Input& input, const Decoding& decoding);
  /// Makes the results of the members of `archive` count as not done.
  void mark_results_faulty(const Input& archive);

 private:
  void match_manifest();
  void protect_inputs();
  /// Reserves the output of `input`. Returns false if the input is done, or is not to be read.
  bool plan_output(Input& input);

  const JobOptions* options_;
  std::shared_ptr<const Decoding> decoding_;
  std::unique_ptr<Manifest> manifest_;
  std::unique_ptr<KeyReport> key_report_;
  Selection selection_;
  std::vector<Input> inputs_;
  std::atomic<std::size_t> skipped_ = 0;
  std::mutex mutex_;  ///< Guards `targets_`.
  Targets targets_;
};

/// The path of the answer file that `--check` compares the results of `input` with.
std::string answers_path(const Input& input, const Decoding& decoding, const std::string& suffix);

}  // namespace untwist
