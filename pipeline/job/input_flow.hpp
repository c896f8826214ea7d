// Connects the stages that take one input from its source to its sink.
#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string>

#include "pipeline/engine/flow.hpp"
#include "pipeline/job/job_options.hpp"
#include "pipeline/job/outputs.hpp"
#include "pipeline/job/reporter.hpp"
#include "stages/read/reader.hpp"
#include "stages/split/line_assembler.hpp"

namespace untwist {

/// The state that all flows of a job share.
struct JobContext {
  const JobOptions* options;
  const DecoderFactory* decoders;
  const Executor* executor;
  Outputs* outputs;
  Reporter* reporter;
  Stop* stop;
};

class InputFlow final : public Flow {
 public:
  /// `input` must outlive the flow.
  InputFlow(const Input& input, const JobContext& job)
      : input_(&input),
        job_(job),
        formatter_(job.options->results.layout, input.name, *job.options->kernels) {}

  bool is_live() const override { return input_->kind == Input::Kind::live; }
  bool reserve(Chunk& chunk) override { return reader_ && reader_->reserve(chunk); }
  void fetch(Chunk& chunk) override;
  void scan(Chunk& chunk) override;
  void assemble(Chunk& chunk) override;
  void decode(Chunk& chunk) override;
  bool may_overtake(const Chunk& chunk) const override;
  void write(Chunk& chunk) override;
  void close() override;

 private:
  void open();
  void fetch_live(Chunk& chunk);
  void write_output(Results& results);
  void warn_of_missing_fields();
  /// Whether the output is meant to become the input of `decode`.
  bool is_read_back() const;
  void report(const InputDiagnostic& diagnostic);
  void finish(const Chunk& chunk);

  const Input* input_;
  JobContext job_;
  Formatter formatter_;
  // Both are set once the input has been opened.
  std::optional<Reader> reader_;
  std::optional<LineAssembler> assembler_;
  std::shared_ptr<Sink> sink_;
  std::string output_start_;  ///< Kept only if `is_read_back`.
  MatchStats match_stats_;
  /// Whether a live input has yet to pause after a record from which fields were selected.
  std::atomic<bool> awaits_pause_ = job_.decoders->line_form == LineForm::verbatim;
  bool was_idle_ = true;
  bool has_diagnostics_ = false;
  Severity worst_ = Severity::info;
};

}  // namespace untwist
