// Standard error: diagnostics, and a status line below them that never mixes with them.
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

/// Any thread may call it.
class Console {
 public:
  /// Prints `untwist: INPUT:LINE: text`, without the parts that are not there.
  void report(std::string_view input, const InputDiagnostic& diagnostic);
  void report(std::string_view text) { report("", {Severity::info, 0, std::string(text)}); }
  void warn(const std::vector<KeyWarning>& warnings) {
    for (const auto& [parameter, text] : warnings)
      report(as_flag(parameter->name), {Severity::warning, 0, text});
  }

  /// Replaces the status line; an empty one removes it. It gives up rather than wait.
  void show_status(std::string_view status);

 private:
  std::mutex mutex_;
  bool status_shown_ = false;
};

}  // namespace untwist::cli
