#include "pipeline/job/input_flow.hpp"

#include "core/error.hpp"
#include "core/text/text.hpp"

namespace untwist {
namespace {

bool has_notes(const Chunk& chunk) {
  return chunk.error || !chunk.results.notes.empty() || !chunk.results.last_words.empty();
}

/// The end of a command that reads `input` as this job does.
std::string operand_of(const Input& input) {
  if (input.text) return " --text " + shell_word(*input.text);
  if (input.is_standard_input()) return "";
  return (input.name.starts_with('-') ? " -- " : " ") + shell_word(input.name);
}

void complete_command(Note& note, const Input& input, const TextOptions& options) {
  std::string words;
  if (options.binary) words += " --binary";
  if (options.exact) words += " --exact";
  if (options.max_line != TextOptions().max_line)
    words += fmt::format(" --max-line {}", options.max_line);
  note.text += words + operand_of(input);
  for (const std::string& command : note.piped) note.text += fmt::format(" | {}{}", command, words);
}

}  // namespace

void InputFlow::fetch(Chunk& chunk) {
  if (!input_->is_read()) {
    chunk.ending = Ending::end;
    return;
  }
  if (!reader_ && is_live()) {
    // It is this input's turn, and nothing that is due may wait with it.
    job_.outputs->flush();
    if (input_->note) report(*input_->note);
  }
  try {
    if (!reader_) open();
  } catch (const Failure& failure) {
    return chunk.fail(failure.what());
  }
  if (!reader_->reserve(chunk))
    reader_->fetch(chunk, is_live() ? stitcher_->patience() : std::nullopt);
}

void InputFlow::open() {
  const JobOptions& options = *job_.options;
  std::unique_ptr<Source> source = input_->source(*job_.stop);
  if (const auto id = source->id(); id && job_.outputs->is_written(*id)) {
    throw Failure("this input is also the output");
  }
  AfterDocument after = source->is_terminal() ? AfterDocument::stop : AfterDocument::check;

  reader_.emplace(std::move(source), is_live(), options.chunk_size, options.text);
  // An early end may be damage that only an archive's checksum will show.
  if (options.follow || reader_->is_converted()) after = AfterDocument::drain;
  stitcher_.emplace(job_.decoders->make(*job_.helpers), options.text, after, *options.kernels);
}

void InputFlow::scan(Chunk& chunk) {
  chunk.results.start(job_.options->results, formatter_, job_.options->chunk_size);
  chunk.results.listing = job_.decoders->listing;
  if (chunk.index == 0 && reader_ && reader_->hole() > 0) {
    chunk.results.note(
        {Severity::warning, 0,
         fmt::format(
             "skipped {} at the start, as a log has after copytruncate; --binary keeps them",
             counted(reader_->hole(), "NUL byte"))});
  }
  if (chunk.reserved) reader_->load(chunk);
  if (stitcher_) stitcher_->scan(chunk);
}

void InputFlow::stitch(Chunk& chunk) {
  chunk.last = true;
  if (stitcher_) stitcher_->stitch(chunk);
}

void InputFlow::decode(Chunk& chunk) { chunk.decode(); }

// Files of their own need no order among them. Diagnostics and rejects do, and so does stopping at
// the first bad record.
bool InputFlow::may_overtake(const Chunk& chunk) const {
  const JobOptions& options = *job_.options;
  const bool may_lack_parts = !yield_.has_part && chunk.results.yield.lack;
  return options.output.folder && !options.results.fail_fast && !input_->note &&
         !has_notes(chunk) && !may_lack_parts;
}

void InputFlow::write(Chunk& chunk) {
  chunk.take_turn();
  if (chunk.index == 0 && input_->note && !is_live()) report(*input_->note);
  if (stitcher_) {
    if (!sink_) sink_ = job_.outputs->open(*input_);
    chunk.results.deliver([this](std::string_view lines) {
      if (job_.stop->interrupted()) throw Stopped();
      sink_->write(lines);
    });
  }
  if (is_live() || has_notes(chunk)) job_.outputs->flush();
  job_.outputs->write_rejects(chunk.results.rejects.view());
  has_notes_ |= has_notes(chunk);
  for (auto* notes : {&chunk.results.notes, &chunk.results.last_words}) {
    for (Note& note : *notes) {
      if (note.answer) complete_command(note, *input_, job_.options->text);
    }
  }
  if (input_->kind != Input::Kind::skipped) job_.reporter->add(input_->name, chunk);

  if (chunk.results.halted) {
    if (job_.options->output.check) job_.reporter->add_failed_check();
    return job_.stop->request();
  }
  yield_.add(chunk.results.yield);
  if (chunk.last) finish(chunk);
}

void InputFlow::close() {
  sink_.reset();
  stitcher_.reset();
  reader_.reset();
}

void InputFlow::report(const Note& note) {
  job_.outputs->flush();
  job_.reporter->note(input_->name, note);
  has_notes_ = true;
}

void InputFlow::finish(const Chunk& chunk) {
  const OutputOptions& output = job_.options->output;
  const bool whole = sink_ && !chunk.error && !chunk.results.is_incomplete();
  if (const auto verdict = yield_.verdict(); verdict && whole) report(*verdict);
  std::optional<Note> difference;
  if (whole && output.is_per_input() && !job_.stop->requested()) difference = sink_->close();
  if (difference) report(*difference);
  if (output.check && input_->kind != Input::Kind::skipped && (difference || !whole)) {
    job_.reporter->add_failed_check();
  }
  if (has_notes_) job_.reporter->end_input(input_->name);
}

}  // namespace untwist
