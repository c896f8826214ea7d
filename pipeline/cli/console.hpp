// Writes diagnostics to standard error, and keeps a status line below them without mixing the two.
#pragma once

#include <mutex>
#include <string_view>
#include <vector>

#include "core/recipe/key_options.hpp"
#include "pipeline/job/flags.hpp"
#include "stages/diagnostic.hpp"

namespace untwist::cli {

/// Writes to standard output. Throws `Failure` or `OutputClosed`.
void print(std::string_view text);

/// Returns the value of an environment variable, which is empty if the variable is unset.
std::string_view environment(const char* name);
/// Returns the width of the terminal at `fd`, or 0 if it is unknown.
std::size_t terminal_columns(int fd);

/// All member functions are thread-safe.
class Console {
 public:
  /// Prints `untwist: INPUT:LINE: text`, omitting the input or line if there is none.
  void report(std::string_view input, const InputDiagnostic& diagnostic);
  void report(std::string_view text) { report("", {Severity::info, 0, std::string(text)}); }
  void warn(const std::vector<KeyWarning>& warnings) {
    for (const auto& [parameter, text] : warnings)
      report(as_flag(parameter->name), {Severity::warning, 0, text});
  }

  /// Replaces the status line, or removes it if `status` is empty. It skips the update if it would
  /// have to block.
  void show_status(std::string_view status);

 private:
  std::mutex mutex_;
  bool status_shown_ = false;
};

}  // namespace untwist::cli
