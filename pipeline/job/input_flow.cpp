#include "pipeline/job/input_flow.hpp"

#include "core/error.hpp"
#include "core/text/text.hpp"

namespace untwist {
namespace {

bool has_diagnostics(const Chunk& chunk) {
  return chunk.error || !chunk.results.diagnostics.empty() || chunk.results.cracked;
}

}  // namespace

void InputFlow::fetch(Chunk& chunk) {
  if (!formatter_) open();
  if (!reader_) {
    chunk.ending = Ending::end;
  } else if (!reader_->reserve(chunk)) {
    is_live() ? fetch_live(chunk) : reader_->fetch(chunk);
  }
  if (input_.archive) chunk.stored_bytes = walk_->take_stored_bytes();
  chunk.is_first = !std::exchange(has_fetched_, true);
}

std::unique_ptr<Flow> InputFlow::successor() {
  if (!walk_->has_more()) return nullptr;
  auto next = std::make_unique<InputFlow>(
      Input{.name = "", .kind = is_live() ? Input::Kind::live : Input::Kind::file}, job_);
  next->walk_ = walk_;
  return next;
}

void InputFlow::fetch_live(Chunk& chunk) {
  constexpr std::chrono::milliseconds kPause{500};
  const ReadTimeout timeout = assembler_->timeout();
  const bool watches_for_pause = !timeout && awaits_pause_ && !was_idle_;
  reader_->fetch(chunk, watches_for_pause ? kPause : timeout);
  was_idle_ = chunk.is_idle = watches_for_pause && chunk.timed_out;
}

void InputFlow::open() {
  const JobOptions& options = *job_.options;
  if (is_live() && !walk_) {
    // Opening a live input may block, so first flush the output of the earlier inputs.
    job_.outputs->flush();
    if (const auto diagnostic = std::exchange(input_.diagnostic, {})) report(*diagnostic);
  }
  const auto choose_use = [job = job_](const Input& input) {
    const ArchiveUse use = job.plan->decoding_of(input)->archive_use(input);
    if (!job.options->follow) return use;
    return use == ArchiveUse::opened ? ArchiveUse::refused : ArchiveUse::ignored;
  };
  if (!walk_) {
    const std::size_t inputs =
        std::clamp<std::size_t>(job_.plan->inputs().size(), 1, options.threads);
    walk_ = std::make_shared<ArchiveWalk>(job_.plan->selection(), choose_use, *job_.stop,
                                          options.threads / inputs);
  }
  try {
    if (std::optional<TextSource> source = walk_->open(input_)) start_reading(std::move(*source));
  } catch (const Failure& failure) {
    input_.refuse(Severity::fatal, failure.what());
  }
  formatter_.emplace(options.results.layout, input_.name, *options.kernels);
}

void InputFlow::start_reading(TextSource source) {
  const JobOptions& options = *job_.options;
  if (const auto id = source.stored->id(); id && job_.outputs->is_written(*id))
    throw Failure("this input is also the output; write the output to another file");
  decoding_ = job_.plan->decoding_of(input_);
  if (!decoding_->decoders.make)
    return input_.refuse(Severity::input_error, "the manifest has no row for this input");
  if (!job_.plan->reserve_output(input_, *decoding_)) {
    input_.kind = Input::Kind::skipped;
    return;
  }

  const DecoderFactory& decoders = decoding_->decoders;
  std::unique_ptr<Decoder> binary;
  source.convert(decoding_->text, [&](Lookahead& bytes) {
    if (decoders.make_for_binary)
      binary = decoders.make_for_binary(std::bind_front(&Lookahead::peek, &bytes), *job_.executor);
    return binary != nullptr;
  });
  AfterContestInput after =
      source.stored->is_terminal() ? AfterContestInput::stop : AfterContestInput::check;
  // A contest input that ends early may be corrupt, which only the checksum at the end of a
  // compressed file or a member reveals. So such an input is read to its end.
  if (options.follow || source.is_converted() || input_.archive) after = AfterContestInput::drain;
  const LineForm form = binary ? LineForm::bytes : decoders.line_form;
  assembler_.emplace(binary ? std::move(binary) : decoders.make(*job_.executor), form,
                     decoding_->text, after, *options.kernels);
  reader_.emplace(std::move(source), is_live() && !input_.archive, options.chunk_size);
  awaits_pause_ = decoders.line_form == LineForm::verbatim;
}

void InputFlow::find_lines(Chunk& chunk) {
  chunk.results.start(job_.options->results, formatter_.value(), job_.options->chunk_size);
  chunk.results.flush = [this, &chunk] {
    chunk.await_turn();
    write_output(chunk.results);
  };
  chunk.results.listing = decoding_ && decoding_->decoders.listing;
  if (chunk.is_first && reader_ && reader_->leading_nuls() > 0) {
    chunk.results.report({Severity::warning, 0,
                          fmt::format("skipped {} at the start, probably left by logrotate's "
                                      "copytruncate; --binary keeps them",
                                      counted(reader_->leading_nuls(), "NUL byte"))});
  }
  if (chunk.reserved) reader_->load(chunk);
  if (assembler_) assembler_->find_lines(chunk);
}

void InputFlow::assemble(Chunk& chunk) {
  chunk.last = !chunk.is_idle;
  if (assembler_ && !chunk.is_idle) assembler_->assemble(chunk);
  if (!chunk.last) chunk.results.flush_if_large();
}

void InputFlow::decode(Chunk& chunk) {
  chunk.decode();
  if (!chunk.last) chunk.results.flush_if_large();
}

// Inputs that have separate output files can be written in any order. But diagnostics, rejected
// records and the rows of a report must stay in order, and so must everything if the job stops at
// the first bad record.
bool InputFlow::may_overtake(const Chunk& chunk) const {
  const JobOptions& options = *job_.options;
  if (!options.output.directory || options.output.report || options.results.fail_fast) return false;
  if (input_.diagnostic || has_diagnostics(chunk)) return false;
  MatchStats match_stats = match_stats_;
  match_stats.add(chunk.results.match_stats);
  return match_stats.errors().empty();
}

void InputFlow::write(Chunk& chunk) {
  chunk.results.run_ordered_work();
  if (chunk.is_first && input_.diagnostic) report(*input_.diagnostic);
  if (input_.is_unverified) job_.plan->mark_results_faulty(input_);
  if (assembler_) {
    write_output(chunk.results);
    if (chunk.results.lacks_line_ending && !decoding_->text.exact) sink_->leave_line_open();
  }
  if (is_live() || has_diagnostics(chunk)) job_.outputs->flush();
  job_.outputs->write_rejects(chunk.results.rejects.view());
  has_diagnostics_ |= has_diagnostics(chunk);
  worst_ = std::max(worst_, chunk.results.filter.worst());

  if (input_.kind != Input::Kind::skipped) job_.reporter->add(input_, chunk);

  if (chunk.results.halted) {
    if (job_.options->output.check) job_.reporter->add_failed_check();
    return job_.stop->request();
  }
  match_stats_.add(chunk.results.match_stats);
  if (chunk.results.cracked) cracked_ = chunk.results.cracked;
  if (chunk.is_idle) warn_of_missing_fields();
  if (chunk.last) finish(chunk);
}

void InputFlow::write_output(Results& results) {
  if (!sink_) sink_ = job_.outputs->open(input_, decoding_);
  results.deliver([this](std::string_view lines) {
    if (job_.stop->interrupted()) throw Stopped();
    sink_->write(lines);
    if (is_read_back()) output_start_ += lines.substr(0, kBinaryWindow - output_start_.size());
  });
}

// A live input may never end, so a mistyped path is pointed out before that.
void InputFlow::warn_of_missing_fields() {
  if (!match_stats_.expectation || !awaits_pause_.exchange(false)) return;
  for (const InputDiagnostic& warning : match_stats_.warnings_so_far()) report(warning);
}

bool InputFlow::is_read_back() const {
  return decoding_->decoders.direction == Direction::encode &&
         job_.options->results.layout == Layout::plain;
}

void InputFlow::close() {
  sink_.reset();
  assembler_.reset();
  reader_.reset();
  walk_.reset();
}

void InputFlow::report(const InputDiagnostic& diagnostic) {
  job_.outputs->flush();
  job_.reporter->report(input_.name, diagnostic);
  has_diagnostics_ = true;
  worst_ = std::max(worst_, diagnostic.severity);
}

void InputFlow::finish(const Chunk& chunk) {
  const OutputOptions& output = job_.options->output;
  const bool whole = sink_ && !chunk.error && !chunk.results.is_incomplete();
  for (const InputDiagnostic& error : match_stats_.errors()) {
    if (whole) report(error);
  }
  if (const auto cause =
          whole ? why_not_read_as_text(output_start_, decoding_->text) : std::nullopt)
    report({Severity::input_error, 0, "the ciphertext " + *cause});
  if (whole && output.directory && exit_status(worst_) != 0) sink_->mark_faulty();
  if (KeyReport* key_report = job_.plan->key_report(); key_report != nullptr && whole) {
    job_.outputs->flush();
    key_report->add(input_.name, cracked_.get(), exit_status(worst_) != 0);
  }
  std::optional<InputDiagnostic> difference;
  if (whole && output.is_per_input() && !job_.stop->requested()) difference = sink_->close();
  if (difference) report(*difference);
  if (output.check && input_.kind != Input::Kind::skipped && (difference || !whole)) {
    job_.reporter->add_failed_check();
  }
  if (has_diagnostics_) job_.reporter->end_input(input_.name);
}

}  // namespace untwist
