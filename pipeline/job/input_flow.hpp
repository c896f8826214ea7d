// Connects the stages that take one input from its source to its sink.
#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string>

#include "pipeline/engine/flow.hpp"
#include "pipeline/job/job_options.hpp"
#include "pipeline/job/outputs.hpp"
#include "pipeline/job/plan.hpp"
#include "pipeline/job/reporter.hpp"
#include "stages/read/reader.hpp"
#include "stages/split/line_assembler.hpp"

namespace untwist {

/// The state that all flows of a job share.
struct JobContext {
  const JobOptions* options;
  Plan* plan;
  const Executor* executor;
  Outputs* outputs;
  Reporter* reporter;
  Stop* stop;
};

/// If the input is an archive, the flow is that of its first member, and has a successor for the
/// next one.
class InputFlow final : public Flow {
 public:
  InputFlow(Input input, const JobContext& job)
      : input_(std::move(input)), is_live_(input_.kind == Input::Kind::live), job_(job) {}

  bool is_live() const override { return is_live_; }
  bool reserve(Chunk& chunk) override { return reader_ && reader_->reserve(chunk); }
  void fetch(Chunk& chunk) override;
  std::unique_ptr<Flow> successor() override;
  void find_lines(Chunk& chunk) override;
  void assemble(Chunk& chunk) override;
  void decode(Chunk& chunk) override;
  bool may_overtake(const Chunk& chunk) const override;
  void write(Chunk& chunk) override;
  void close() override;

 private:
  void open();
  void start_reading(TextSource source);
  void fetch_live(Chunk& chunk);
  void write_output(Results& results);
  void warn_of_missing_fields();
  /// Whether the output is meant to become the input of `decode`.
  bool is_read_back() const;
  void report(const InputDiagnostic& diagnostic);
  void finish(const Chunk& chunk);

  Input input_;
  const bool is_live_;
  JobContext job_;
  std::shared_ptr<ArchiveWalk> walk_;
  std::optional<Formatter> formatter_;  ///< Set once `open` has returned.
  // These three are set if the input could be opened.
  std::shared_ptr<const Decoding> decoding_;
  std::optional<Reader> reader_;
  std::optional<LineAssembler> assembler_;
  std::shared_ptr<Sink> sink_;
  std::string output_start_;  ///< Kept only if `is_read_back`.
  MatchStats match_stats_;
  std::shared_ptr<const CrackResult> cracked_;  ///< The latest result of `crack`.
  /// Whether a live input has yet to pause after a record from which fields were selected.
  std::atomic<bool> awaits_pause_ = false;
  bool has_fetched_ = false;
  bool was_idle_ = true;
  bool has_diagnostics_ = false;
  Severity worst_ = Severity::info;
};

}  // namespace untwist
