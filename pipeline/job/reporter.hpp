// Forwards diagnostics to the user, limits how many are shown, and keeps a job's totals.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "pipeline/job/inputs.hpp"
#include "stages/chunk.hpp"

namespace untwist {

/// Receives each diagnostic with the name of its input, which is empty if the diagnostic is about
/// the whole job. It may be called from any thread, but never concurrently.
using DiagnosticHandler =
    std::function<void(std::string_view input, const InputDiagnostic& diagnostic)>;

/// Receives the recipe that `crack` has found for an input, in order with that input's diagnostics.
using OnCracked = std::function<void(const Input& input, const CrackResult& result)>;

struct Totals {
  std::uint64_t files = 0;
  std::uint64_t records = 0;
  std::uint64_t bad_records = 0;
  std::uint64_t text_bytes = 0;
  std::uint64_t stored_bytes = 0;
  std::uint64_t failed_checks = 0;
  std::uint64_t failed_inputs = 0;  ///< Those that were refused, or could not be read to their end.
  Severity worst = Severity::info;
  bool incomplete = false;  ///< Whether some input's output is cut short or missing.
};

/// All member functions are thread-safe.
class Reporter {
 public:
  Reporter(DiagnosticHandler report, OnCracked on_cracked, bool quiet)
      : report_(std::move(report)), on_cracked_(std::move(on_cracked)), quiet_(quiet) {}

  void report(std::string_view input, const InputDiagnostic& diagnostic);
  /// Adds a written chunk to the totals, and reports its diagnostics.
  void add(const Input& input, const Chunk& chunk);
  void add_failed_check();

  /// Reports how many diagnostics were suppressed since the last call, if any.
  void report_suppressed();
  /// Finishes an input that had diagnostics. Reports any pending `crack` result and the number of
  /// suppressed diagnostics.
  void end_input(std::string_view input);
  /// Like `end_input`, for all inputs that are still unfinished when the run ends.
  void end_all_inputs();

  Totals totals() const;

 private:
  /// The state kept for an input from its first diagnostic until its end.
  struct InputReport {
    DiagnosticFilter filter;
    std::uint64_t bad_records = 0;
    bool has_failed = false;
    /// Reports the latest provisional result of `crack`, if there is one.
    std::function<void()> report_final_result{};
  };
  using InputReports = std::map<std::string, InputReport, std::less<>>;

  InputReport& report_of(std::string_view input);
  void pass_on(const Input& input, const std::shared_ptr<const CrackResult>& result);
  void pass_on(std::string_view input, const InputDiagnostic& diagnostic);
  void report_suppressed(std::string_view input, InputReport& input_report);
  void close(InputReports::iterator input_report);

  DiagnosticHandler report_;
  OnCracked on_cracked_;
  bool quiet_;
  mutable std::mutex mutex_;
  Totals totals_;
  InputReports reports_;
};

}  // namespace untwist
