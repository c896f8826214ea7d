// Something to tell the user about an input.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace untwist {

/// The name of standard input.
inline constexpr std::string_view kStandardInput = "<stdin>";

/// In order of gravity.
enum class Severity : std::uint8_t {
  notice,   ///< Information that was asked for.
  warning,  ///< Decoded, but worth a look.
  finding,  ///< A fault in one record.
  verdict,  ///< A fault in the input as a whole, which was still read to its end.
  error,    ///< The input could not be read to its end.
};

/// The exit status that the gravest note calls for.
constexpr int exit_status(Severity worst) {
  if (worst == Severity::error) return 2;
  return worst > Severity::warning ? 1 : 0;
}

struct Note {
  Severity severity;
  std::uint64_t line;  ///< 0 if no one line is meant.
  std::string text;

  /// Whether an input can have any number like it, so that only the first `kListed` are shown.
  bool is_routine() const { return severity == Severity::warning || severity == Severity::finding; }
  static constexpr std::uint64_t kListed = 20;
};

}  // namespace untwist
