#include "pipeline/job/reporter.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text/text.hpp"

namespace untwist {

void Reporter::report(std::string_view input, const InputDiagnostic& diagnostic) {
  const std::lock_guard lock(mutex_);
  pass_on(input, diagnostic);
}

void Reporter::add(const Input& input, const Chunk& chunk) {
  const std::lock_guard lock(mutex_);
  const Results& results = chunk.results;
  totals_.files += chunk.is_first ? 1 : 0;
  totals_.records += results.records;
  totals_.bad_records += results.bad_records;
  totals_.text_bytes += chunk.text_bytes;
  totals_.stored_bytes += chunk.stored_bytes;
  totals_.worst = std::max(totals_.worst, results.filter.worst());

  totals_.incomplete |= results.is_incomplete();
  for (std::size_t i = 0; i <= results.diagnostics.size(); ++i) {
    if (results.cracked && i == results.diagnostics_before_cracked) pass_on(input, results.cracked);
    if (i < results.diagnostics.size()) pass_on(input.name, results.diagnostics[i]);
  }
  if (!results.diagnostics.empty()) {
    InputReport& input_report = report_of(input.name);
    input_report.filter.add_suppressed(results.filter);
    input_report.bad_records += results.bad_records;
  }

  if (chunk.error && !results.halted) pass_on(input.name, *chunk.error);
}

void Reporter::add_failed_check() {
  const std::lock_guard lock(mutex_);
  ++totals_.failed_checks;
}

void Reporter::report_suppressed() {
  const std::lock_guard lock(mutex_);
  for (auto& [input, input_report] : reports_) report_suppressed(input, input_report);
}

void Reporter::end_input(std::string_view input) {
  const std::lock_guard lock(mutex_);
  if (const auto found = reports_.find(input); found != reports_.end()) close(found);
}

void Reporter::end_all_inputs() {
  const std::lock_guard lock(mutex_);
  while (!reports_.empty()) close(reports_.begin());
}

Totals Reporter::totals() const {
  const std::lock_guard lock(mutex_);
  Totals totals = totals_;
  totals.incomplete |= totals.worst == Severity::fatal;
  return totals;
}

Reporter::InputReport& Reporter::report_of(std::string_view input) {
  return reports_.try_emplace(std::string(input), InputReport{DiagnosticFilter(quiet_)})
      .first->second;
}

void Reporter::pass_on(const Input& input, const std::shared_ptr<const CrackResult>& result) {
  if (!on_cracked_) return;
  if (!result->is_provisional) return on_cracked_(input, *result);
  report_of(input.name).report_final_result = [this, input, result] {
    on_cracked_(input, *result);
  };
}

void Reporter::pass_on(std::string_view input, const InputDiagnostic& diagnostic) {
  InputReport& input_report = report_of(input);
  if (diagnostic.severity == Severity::fatal && !input.empty())
    totals_.failed_inputs += std::exchange(input_report.has_failed, true) ? 0 : 1;
  DiagnosticFilter& filter = input_report.filter;
  const bool shown = filter.admits(diagnostic);
  totals_.worst = std::max(totals_.worst, filter.worst());
  if (shown) report_(input, diagnostic);
}

void Reporter::report_suppressed(std::string_view input, InputReport& input_report) {
  const std::uint64_t suppressed = input_report.filter.take_suppressed();
  if (suppressed == 0) return;
  std::string text = counted(suppressed, "more diagnostic") + " not shown";
  if (input_report.bad_records > 0) {
    text += fmt::format("; use --rejects or --json to see every bad record ({} so far)",
                        input_report.bad_records);
  }
  report_(input, {Severity::info, 0, text});
}

void Reporter::close(InputReports::iterator input_report) {
  if (input_report->second.report_final_result) input_report->second.report_final_result();
  report_suppressed(input_report->first, input_report->second);
  reports_.erase(input_report);
}

}  // namespace untwist
