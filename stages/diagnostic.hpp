// Something to tell the user about an input.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>

namespace untwist {

/// In order of gravity.
enum class Severity : std::uint8_t {
  info,          ///< Information that was asked for.
  warning,       ///< Decoded, but worth a look.
  record_error,  ///< A fault in one record.
  input_error,   ///< A fault in the input as a whole, which was still read to its end.
  fatal,         ///< The input could not be read to its end.
};

/// The exit status that the gravest note calls for.
constexpr int exit_status(Severity worst) {
  if (worst == Severity::fatal) return 2;
  return worst > Severity::warning ? 1 : 0;
}

struct InputDiagnostic {
  Severity severity;
  std::uint64_t line;  ///< 0 if no one line is meant.
  std::string text;
  bool once = false;  ///< Of all notes that say so, an input shows only the first.

  /// Whether an input can have any number like it, so that not all can be shown.
  bool is_repeatable() const {
    return severity == Severity::warning || severity == Severity::record_error;
  }
};

/// Keeps a flood of notes short. Each chunk's notes pass through one, so that they take little
/// memory, and what is left passes through their input's.
class DiagnosticFilter {
 public:
  /// If `quiet`, warnings are not even counted.
  explicit DiagnosticFilter(bool quiet = false) : quiet_(quiet) {}

  /// Counts a note, and says whether it is to be shown.
  bool admits(const InputDiagnostic& diagnostic) {
    if (quiet_ && diagnostic.severity == Severity::warning) return false;
    worst_ = std::max(worst_, diagnostic.severity);
    if (diagnostic.once) return !std::exchange(had_once_, true);
    if (!diagnostic.is_repeatable() || ++repeatable_ <= kListed) return true;
    ++unlisted_;
    return false;
  }

  /// Whether the next routine note would only be counted.
  bool is_full() const { return repeatable_ >= kListed; }

  /// Counts the notes that another filter has held back.
  void add_unlisted(const DiagnosticFilter& other) { unlisted_ += other.unlisted_; }

  /// How many were held back since the last call.
  std::uint64_t take_unlisted() { return std::exchange(unlisted_, 0); }
  bool is_quiet() const { return quiet_; }
  Severity worst() const { return worst_; }

 private:
  static constexpr std::uint64_t kListed = 20;

  bool quiet_;
  bool had_once_ = false;
  std::uint64_t repeatable_ = 0;
  std::uint64_t unlisted_ = 0;
  Severity worst_ = Severity::info;
};

}  // namespace untwist
