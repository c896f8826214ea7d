// Diagnostics about an input, and a filter that limits how many are shown.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>

namespace untwist {

/// Ordered from least to most severe.
enum class Severity : std::uint8_t {
  info,          ///< Information that the user requested.
  warning,       ///< The input was decoded, but the user should check the result.
  record_error,  ///< An error in one record.
  input_error,   ///< An error in the input as a whole, which was still read to its end.
  fatal,         ///< The input could not be read to its end.
};

/// Returns the exit status for a run whose most severe diagnostic is `worst`.
constexpr int exit_status(Severity worst) {
  if (worst == Severity::fatal) return 2;
  return worst > Severity::warning ? 1 : 0;
}

struct InputDiagnostic {
  Severity severity;
  std::uint64_t line;  ///< 0 if the diagnostic is not about a particular line.
  std::string text;
  bool once = false;  ///< Among an input's diagnostics with this flag, only the first is shown.

  /// Whether an input can produce any number of such diagnostics, so that they must be limited.
  bool is_repeatable() const {
    return severity == Severity::warning || severity == Severity::record_error;
  }
};

/// Limits the number of diagnostics that are shown. Each chunk has a filter, which bounds the
/// memory that its diagnostics use. Those that pass it then go through the filter of the whole
/// input.
class DiagnosticFilter {
 public:
  /// If `quiet` is set, warnings are neither shown nor counted.
  explicit DiagnosticFilter(bool quiet = false) : quiet_(quiet) {}

  /// Counts a diagnostic, and returns whether it should be shown.
  bool admits(const InputDiagnostic& diagnostic) {
    if (quiet_ && diagnostic.severity == Severity::warning) return false;
    worst_ = std::max(worst_, diagnostic.severity);
    if (diagnostic.once) return !std::exchange(had_once_, true);
    if (!diagnostic.is_repeatable() || ++repeatable_ <= kMaxRepeatable) return true;
    ++suppressed_;
    return false;
  }

  /// Whether the next repeatable diagnostic would be counted but not shown.
  bool is_full() const { return repeatable_ >= kMaxRepeatable; }

  /// Adds the number of diagnostics that `other` has suppressed to this filter's count.
  void add_suppressed(const DiagnosticFilter& other) { suppressed_ += other.suppressed_; }

  /// Returns the number of diagnostics suppressed since the previous call.
  std::uint64_t take_suppressed() { return std::exchange(suppressed_, 0); }
  bool is_quiet() const { return quiet_; }
  Severity worst() const { return worst_; }

 private:
  static constexpr std::uint64_t kMaxRepeatable = 20;

  bool quiet_;
  bool had_once_ = false;
  std::uint64_t repeatable_ = 0;
  std::uint64_t suppressed_ = 0;
  Severity worst_ = Severity::info;
};

}  // namespace untwist
