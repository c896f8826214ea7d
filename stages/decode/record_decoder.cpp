#include "stages/decode/record_decoder.hpp"

#include <algorithm>
#include <utility>

namespace untwist {
namespace {

/// Returns one or more lines as one message.
Message joined(const CountedText& lines) { return {lines.text.substr(0, lines.text.size() - 1)}; }

bool can_join_messages(const Recipe* recipe) {
  if (recipe == nullptr || recipe->steps.size() > 1) return false;
  const Step& step = recipe->steps[0];
  return step.key && step.key->transform->can_join_messages();
}

bool has_line_results_of_bytes(const Recipe& recipe) {
  return recipe.yields_bytes() && !recipe.on_fields && !recipe.is_byte_stream();
}

LineEnding line_ending_of_bytes(const Recipe& recipe, std::string_view result) {
  const bool is_exact =
      recipe.is_byte_stream() && !(recipe.completes_last_line() && is_text(result));
  return is_exact ? LineEnding::never : LineEnding::unless_present;
}

bool some_result_ends_its_line(std::span<const Message> messages, std::string_view mapped) {
  return std::ranges::any_of(messages, [&](const Message& message) {
    return take_result(message, mapped).ends_with('\n');
  });
}

}  // namespace

RecordDecoder::RecordDecoder(Settings settings, Observers observers, std::unique_ptr<Framer> framer)
    : settings_(std::move(settings)),
      framer_(framer ? std::move(framer) : settings_.selector->framer()),
      observers_(std::move(observers)),
      rewriter_(*settings_.kernels),
      sole_result_(settings_.has_whole_input && has_line_results_of_bytes(*settings_.recipe)),
      joins_lines_(settings_.may_join_lines && can_join_messages(settings_.recipe.get()) &&
                   !framer_->needs_each_line() && !settings_.selector->needs_each_line()),
      expands_(settings_.recipe && settings_.recipe->expands()) {
  if (settings_.recipe) runner_.emplace(settings_.recipe);
}

void RecordDecoder::decode(const LineRange& range, Results& results) {
  const CountedText text = as_text(range);
  if (text.lines == 0 || results.halted) return;
  for (const auto& observer : observers_) observer->enter(range);
  if (joins_lines_ && results.is_plain() &&
      (text.ascii || !runner_->may_be_irreversible(text.text)))
    return decode_joined(text, results);
  Batch batch;
  batch.set_single(expands_ || needs_each_record());
  for_each_batch(std::get<Lines>(range), *framer_, *settings_.selector, batch, [&](Batch&) {
    decode_batch(batch, results);
    batch.wants_causes = results.wants_causes();
    batch.set_single(expands_ || needs_each_record());
  });
}

void RecordDecoder::finish(std::uint64_t last_line, Results& results) {
  Batch batch;
  framer_->finish(last_line, batch);
  settings_.selector->select(batch);
  decode_batch(batch, results);
  for (const auto& observer : observers_) observer->finish(results);
}

// A range has only one tally. For a contest input the framer uses it, so the recipe cannot.
bool RecordDecoder::can_tally_recipe() const {
  return runner_->can_skip() && settings_.recipe->steps[0].key != nullptr;
}

Tally RecordDecoder::tally(const LineRange& range) const {
  if (!is_stateful()) return {framer_->tally(range)};
  Tally sum;
  const CountedText text = as_text(range);
  if (!can_tally_recipe() || text.lines == 0) return sum;
  RecipeRunner runner(settings_.recipe);
  if (joins_lines_) {
    Message all = joined(text);
    runner.tally({{{&all, 1}, text.ascii, settings_.kernels}}, sum);
  } else {
    Batch batch;
    batch.set_single(expands_);
    for_each_batch(std::get<Lines>(range), *settings_.selector->framer(), *settings_.selector,
                   batch, [&](Batch&) { runner.tally(input_of(batch), sum); });
  }
  return sum;
}

std::unique_ptr<Decoder> RecordDecoder::split(const LineRange& range, const Tally& tally) {
  if (!sole_result_.is_settled() || !std::ranges::all_of(observers_, &Observer::can_split))
    return nullptr;
  // The recipe's tally assumes that the range starts with a new record.
  if (is_stateful() && (!can_tally_recipe() || framer_->is_within_record())) return nullptr;
  std::unique_ptr<Framer> framer = framer_->split(range, tally.count);
  if (!framer) return nullptr;
  Observers observers;
  for (const auto& observer : observers_) {
    if (auto copy = observer->split(range)) observers.push_back(std::move(copy));
  }
  Settings settings = settings_;
  settings.has_whole_input = false;
  auto copy =
      std::make_unique<RecordDecoder>(std::move(settings), std::move(observers), std::move(framer));
  if (is_stateful()) {
    copy->runner_->set_states(runner_->states());
    if (as_text(range).lines > 0) runner_->skip(tally);
  }
  return copy;
}

bool RecordDecoder::needs_each_record() const {
  return !sole_result_.is_settled() ||
         std::ranges::any_of(observers_, &Observer::needs_each_record);
}

RecipeRunner::Input RecordDecoder::input_of(Batch& batch) const {
  const bool single_lines =
      batch.field_selector == nullptr && settings_.recipe->unit() == Unit::line;
  return {{batch.messages(), batch.ascii, settings_.kernels, single_lines},
          batch.key,
          batch.fields.keys};
}

void RecordDecoder::notify(Batch* batch, std::string_view mapped, Results& results) {
  for (const auto& observer : observers_) observer->observe({batch, *runner_, mapped}, results);
}

void RecordDecoder::decode_joined(const CountedText& lines, Results& results) {
  const std::size_t start = results.output.size();
  Message all = joined(lines);
  runner_->apply({{{&all, 1}, lines.ascii, settings_.kernels}}, results.output);
  results.records += lines.lines;
  notify(nullptr, results.output.view().substr(start), results);
}

void RecordDecoder::decode_batch(Batch& batch, Results& results) {
  if (results.halted) return;
  if (!batch.records().empty()) results.flush_if_large();
  if (batch.field_selector == nullptr) {
    if (runner_) decode_records(batch, results);
  } else {
    Buffer& mapped = rewriter_.results_buffer();
    if (runner_) {
      runner_->apply(input_of(batch), mapped);
      notify(&batch, mapped.view(), results);
    }
    rewriter_.write(batch, runner_ ? &*runner_ : nullptr, settings_.cracked.get(), results);
  }
  for (InputDiagnostic& diagnostic : batch.diagnostics) results.report(std::move(diagnostic));
  if (!batch.fault) return;
  if (!sole_result_.is_settled()) sole_result_.take({}, std::nullopt, results);
  results.reject(batch.bad_record, batch.fault->line, std::move(batch.fault->text));
}

// In the plain layout, valid results and their separators almost never need further formatting, so
// they are written directly to the output buffer.
void RecordDecoder::decode_records(Batch& batch, Results& results) {
  results.scratch.resize(0);
  Buffer& out = results.is_plain() ? results.output : results.scratch;
  const std::size_t start = out.size();
  const bool good = runner_->apply(input_of(batch), out) && runner_->irreversible().empty();
  const std::string_view mapped = out.view().substr(start);
  notify(&batch, mapped, results);
  if (batch.records().empty()) return;
  if (!results.is_plain()) return format(batch, mapped, good && sole_result_.is_settled(), results);
  const Recipe& recipe = *settings_.recipe;
  const bool may_lose_separator =
      recipe.yields_bytes() && (recipe.is_byte_stream() || !sole_result_.is_settled() ||
                                some_result_ends_its_line(batch.messages(), mapped));
  if (good && !may_lose_separator) {
    results.records += batch.records().size();
    return;
  }
  results.scratch.append(mapped);
  out.resize(start);
  format(batch, results.scratch.view(), false, results);
}

void RecordDecoder::format(Batch& batch, std::string_view mapped, bool good, Results& results) {
  const auto set_label = [&](std::optional<std::size_t> message) {
    if (results.wants_labels())
      results.set_label({runner_->key_text(message), settings_.cracked.get()});
  };
  set_label(std::nullopt);
  const bool has_own_labels = results.wants_labels() && runner_->has_varying_keys();
  if (good && !has_own_labels && results.add_all(batch, mapped)) return;

  const bool yields_bytes = settings_.recipe->yields_bytes();
  for (std::size_t i = 0; i < batch.records().size(); ++i) {
    const Record& record = batch.records()[i];
    const Message& message = batch.messages()[i];
    const std::string_view result = take_result(message, mapped);
    const bool is_bad = message.result_size == Message::kBad;
    if (!sole_result_.is_settled() &&
        sole_result_.take(record, is_bad ? std::nullopt : std::optional(result), results))
      continue;
    if (is_bad) {
      results.reject(record.text, record.line, results.wants_causes() ? runner_->why_bad(i) : "");
      continue;
    }
    if (has_own_labels) set_label(i);
    if (yields_bytes) results.warn_unless_utf8(result, record.line);
    results.add(
        result, record.line,
        yields_bytes ? line_ending_of_bytes(*settings_.recipe, result) : LineEnding::always);
    if (const auto found = runner_->irreversible().find(i); found != runner_->irreversible().end())
      results.report_irreversible(record.text, record.line + found->second.line_offset,
                                  found->second.cause);
  }
}

}  // namespace untwist
