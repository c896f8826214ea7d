#include "pipeline/api/text_worker.hpp"

#include <algorithm>
#include <utility>

#include "core/recipe/missing_step.hpp"
#include "pipeline/api/call.hpp"

namespace untwist::api {

void CallReport::add(const CallReport& other) {
  match_stats.add(other.match_stats);
  if (other.warning && (!warning || other.warning->row < warning->row)) warning = other.warning;
}

void CallReport::deliver(const TextPlan& plan, std::size_t rows) const {
  const std::vector<InputDiagnostic> missing_fields = match_stats.errors();
  // A query engine passes a column in arbitrary batches, and one of them may well lack a field.
  if (!missing_fields.empty() && !plan.column_options().bad_rows_are_null)
    throw Failure("{}", missing_fields.front().text);
  const auto& on_warning = plan.options().on_warning;
  if (!on_warning) return;
  for (const InputDiagnostic& each : missing_fields) on_warning(with_flags(each.text));
  for (const KeyWarning& each : plan.decoders().warnings)
    on_warning(with_flags(diagnostic_for(each).text));
  if (!warning) return;
  const auto& [row, text] = *warning;
  on_warning(with_flags(rows > 1 ? fmt::format("item {}: {}", row, text) : text));
}

TextWorker::TextWorker(const TextPlan& plan, const Executor& executor)
    : plan_(&plan),
      runner_({.results = {.fail_fast = true},
               .exact = plan.options().exact,
               .line_recipe = plan.line_recipe(),
               .requires_utf8 = plan.column_options().requires_utf8},
              executor) {}

std::string TextWorker::run_single(std::string_view text) {
  const NullableText row = text;
  const NullableText line =
      plan_->is_checked(0) ? std::nullopt : runner_.run_lines({&row, 1}, {})[0];
  return line ? std::string(*line) : run_stages(0, text, "").value();
}

std::span<const NullableText> TextWorker::run_rows(std::size_t first,
                                                   std::span<const NullableText> texts,
                                                   std::span<const NullableText> keys) {
  const std::span<NullableText> results = runner_.run_lines(texts, keys);
  slow_path_results_.clear();
  for (std::size_t i = 0; i < texts.size(); ++i) {
    // The fast path gives no warnings, so its result is not enough for a row that is checked.
    const bool is_done = results[i] && !plan_->is_checked(first + i);
    if (is_done || !texts[i]) continue;
    results[i].reset();
    try {
      if (keys.empty() && texts[i]->empty()) {
        if (!empty_text_result_) empty_text_result_ = run_stages(first + i, "", "");
        results[i] = empty_text_result_;
      } else if (auto result = run_stages(first + i, *texts[i], keys.empty() ? "" : *keys[i])) {
        results[i] = slow_path_results_.emplace_back(std::move(*result));
      }
    } catch (const Failure& failure) {
      if (!plan_->column_options().bad_rows_are_null)
        throw BadItem(first + i, with_flags(failure.what()));
    }
  }
  return results;
}

std::optional<std::string> TextWorker::run_stages(std::size_t row, std::string_view text,
                                                  std::string_view key) {
  // Normally only the first texts give warnings. But a CSV cell that was escaped so that a
  // spreadsheet does not run it as a formula deserves a warning in any row.
  runner_.set_quiet(!plan_->is_checked(row) && (!plan_->options().csv_field || report_.warning));
  const std::optional<DecoderFactory> own = plan_->own_decoders(row, key);
  StringRunner::Outcome outcome = runner_.run(text, own ? *own : plan_->decoders());
  report_.match_stats.add(outcome.match_stats);
  const ColumnOptions& options = plan_->column_options();
  const InputDiagnostic* error = first_error(outcome, Severity::record_error);
  if (error != nullptr || (options.requires_utf8 && !is_utf8(outcome.text))) {
    // Most of a column may be bad, and an exception for each row would be slow.
    if (options.bad_rows_are_null) return std::nullopt;
    if (error != nullptr) throw failure_for(*error);
    throw Failure("{}", with_suggestion("the result is not UTF-8, so it cannot be a string; pass "
                                        "bytes or a binary column to get bytes",
                                        outcome.text));
  }
  if (!report_.warning && !outcome.diagnostics.empty())
    report_.warning = {row, outcome.diagnostics.front().text};
  return std::move(outcome.text);
}

}  // namespace untwist::api
