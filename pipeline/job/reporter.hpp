// Passes notes on to the user, keeps a flood of them short, and counts what a job has done.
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

/// Receives each note with its input's name, which is empty for a note on the whole job. It is
/// called from any thread, one call at a time.
using Report = std::function<void(std::string_view input, const InputDiagnostic& diagnostic)>;

/// Receives the recipe that `crack` has found for an input, in order with that input's diagnostics.
using OnCracked = std::function<void(const Input& input, const CrackResult& result)>;

struct Totals {
  std::uint64_t files = 0;
  std::uint64_t records = 0;
  std::uint64_t bad_records = 0;
  std::uint64_t text_bytes = 0;
  std::uint64_t stored_bytes = 0;
  std::uint64_t failed_checks = 0;
  Severity worst = Severity::info;
  bool incomplete = false;  ///< Whether some input's output is cut short or missing.
};

/// Any thread may call it.
class Reporter {
 public:
  Reporter(Report report, OnCracked on_cracked, bool quiet)
      : report_(std::move(report)), on_cracked_(std::move(on_cracked)), quiet_(quiet) {}

  void report(std::string_view input, const InputDiagnostic& diagnostic);
  /// Counts a chunk that is written, and reports its notes.
  void add(const Input& input, const Chunk& chunk);
  void add_failed_check();

  /// Reports how many notes were held back since the last call, if any.
  void report_unlisted();
  /// Says what is left to say of an input that had notes.
  void end_input(std::string_view input);
  /// The same for those that the run's end has cut off.
  void end_all_inputs();

  Totals totals() const;

 private:
  /// Of an input that has had notes, until its end.
  struct InputReport {
    DiagnosticFilter filter;
    std::uint64_t bad_records = 0;
    /// Reports the latest provisional result of `crack`, if there is one.
    std::function<void()> report_final_result{};
  };
  using Accounts = std::map<std::string, InputReport, std::less<>>;

  InputReport& report_of(std::string_view input);
  void pass_on(const Input& input, const std::shared_ptr<const CrackResult>& result);
  void pass_on(std::string_view input, const InputDiagnostic& diagnostic);
  void report_unlisted(std::string_view input, InputReport& input_report);
  void close(Accounts::iterator input_report);

  Report report_;
  OnCracked on_cracked_;
  bool quiet_;
  mutable std::mutex mutex_;
  Totals totals_;
  Accounts reports_;
};

}  // namespace untwist
