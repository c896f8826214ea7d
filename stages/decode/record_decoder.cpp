#include "stages/decode/record_decoder.hpp"

#include <utility>

namespace untwist {
namespace {

/// One line or more, as one message.
Message joined(const CountedText& lines) { return {lines.text.substr(0, lines.text.size() - 1)}; }

}  // namespace

void RecordDecoder::decode(const LineRange& range, Results& results) {
  const CountedText text = as_text(range);
  if (text.lines == 0 || results.halted) return;
  if (detector_) detector_->enter(range);
  if (results.is_plain() && !needs_each_line()) {
    const std::size_t start = results.output.size();
    Message all = joined(text);
    settings_.key->transform->apply({{&all, 1}, text.ascii, settings_.kernels}, state_,
                                    results.output);
    results.records += text.lines;
    if (detector_) detector_->see(results.output.view().substr(start), results);
    check_.see(*settings_.key, {&all, 1}, results);
    return;
  }
  for_each_batch(std::get<Lines>(range), *framer_, *settings_.selector, settings_.key.get(),
                 [&](Batch& batch) { write(batch, results); });
}

void RecordDecoder::finish(std::uint64_t last_line, Results& results) {
  Batch batch;
  batch.key = settings_.key.get();
  framer_->finish(last_line, batch);
  settings_.selector->select(batch);
  check_.conclude(results);
  write(batch, results);
  if (detector_) detector_->finish(results);
}

bool RecordDecoder::needs_each_line() const {
  if (framer_->needs_each_line() || settings_.selector->needs_each_line()) return true;
  // A spot is found in a run of results by its offset, which symbols of unequal length would shift.
  const Key& key = *settings_.key;
  return !key.transform->can_join_messages() ||
         (detector_ && key.alphabet && !key.alphabet->is_ascii());
}

// There is one tally to a block, and a key runs on only where the framer needs none: not in a
// document.
Tally RecordDecoder::tally(const LineRange& range) const {
  if (!has_running_key()) return {framer_->tally(range)};
  const CountedText text = as_text(range);
  Tally sum;
  const auto add = [&](std::span<Message> messages, bool ascii) {
    settings_.key->transform->tally({messages, ascii, settings_.kernels}, sum);
  };
  if (needs_each_line()) {
    for_each_batch(std::get<Lines>(range), *settings_.selector->framer(), *settings_.selector,
                   nullptr, [&](Batch& batch) { add(batch.messages(), batch.ascii); });
  } else if (text.lines > 0) {
    Message all = joined(text);
    add({&all, 1}, text.ascii);
  }
  return sum;
}

std::unique_ptr<Decoder> RecordDecoder::split(const LineRange& range, const Tally& tally) {
  // The key's tally took the first line for the start of a record.
  if (has_running_key() && framer_->is_within_record()) return nullptr;
  std::unique_ptr<Framer> framer = check_.is_done() ? framer_->split(range, tally.count) : nullptr;
  if (!framer) return nullptr;
  auto before = std::make_unique<RecordDecoder>(settings_, std::move(framer));
  before->check_ = KeyMismatchCheck(false, *settings_.kernels);
  before->state_ = state_;
  before->detector_ = detector_;
  if (detector_) detector_->enter(range);
  if (has_running_key()) settings_.key->transform->skip(tally, state_);
  return before;
}

Label RecordDecoder::label_of(const Key* key) const {
  Label label = settings_.label;
  if (key != nullptr) label.key = key->spelling.key_text();
  return label;
}

void RecordDecoder::write(Batch& batch, Results& results) {
  if (batch.field_selector != nullptr) {
    const std::string_view mapped = rewriter_.map(batch, state_);
    if (detector_) detector_->see(batch, mapped, results);
    rewriter_.write(batch, label_of(batch.key), check_, results);
  } else {
    if (!batch.records().empty() && !results.halted) map(batch, results);
    if (batch.key != nullptr) check_.see(*batch.key, batch.messages(), results);
  }
  for (InputDiagnostic& diagnostic : batch.diagnostics) results.report(std::move(diagnostic));
  if (batch.fault) {
    results.reject(batch.bad_record, batch.fault->line, std::move(batch.fault->text));
    if (batch.key != nullptr) check_.see_record(*batch.key, {}, results);
  }
  if (batch.ends_key) check_.conclude(results);
  batch.wants_causes = results.wants_causes();
}

// Good results in the plain layout are finished output, and are made in their place.
void RecordDecoder::map(Batch& batch, Results& results) {
  results.scratch.resize(0);
  Buffer& out = results.is_plain() ? results.output : results.scratch;
  const std::size_t start = out.size();
  const bool good =
      batch.key->transform->apply({batch.messages(), batch.ascii, settings_.kernels}, state_, out);
  results.has_own_end = state_.has_own_end;
  if (detector_) detector_->see(batch, out.view().substr(start), results);
  if (results.is_plain() && good) {
    results.records += batch.records().size();
    return;
  }
  if (results.is_plain()) {
    results.scratch.append(out.view().substr(start));
    out.resize(start);
  }
  format(batch, results.scratch.view(), good, results);
}

void RecordDecoder::format(Batch& batch, std::string_view mapped, bool good,
                           Results& results) const {
  const Key& key = *batch.key;
  results.set_label(label_of(&key));
  const bool own_labels = results.wants_labels() && key.spell_number != nullptr;
  if (good && !own_labels && results.add_all(batch, mapped)) return;
  for (std::size_t i = 0; const Message& message : batch.messages()) {
    const Record& record = batch.records()[i++];
    if (message.result_size == Message::kBad) {
      results.reject(record.text, record.line,
                     results.wants_causes() ? key.transform->why_bad(message) : "");
      mapped.remove_prefix(1);
      continue;
    }
    if (own_labels) results.set_label({key.spell_number(message.key)});
    results.add(mapped.substr(0, message.result_size), record.line);
    mapped.remove_prefix(message.result_size + 1);
  }
}

}  // namespace untwist
