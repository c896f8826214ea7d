// What the library's calls have in common: how they read a string, share out a list, and fail.
#pragma once

#include <cstddef>
#include <functional>
#include <stop_token>
#include <string_view>

#include "core/error.hpp"
#include "pipeline/engine/workers.hpp"
#include "pipeline/job/flags.hpp"
#include "stages/decode/string_runner.hpp"
#include "untwist/untwist.hpp"

namespace untwist::api {

/// Returns the result of `work`. The exceptions of the inner layers come out as `Error`.
template <typename Work>
auto with_public_errors(Work work) try {
  return work();
} catch (const Failure& failure) {
  throw Error(with_flags(failure.what()));
} catch (const Stopped&) {
  throw Error("the call was stopped");
}

inline Diagnostic diagnostic_of(std::string_view input, const InputDiagnostic& diagnostic) {
  return {std::string(input), diagnostic.line, with_flags(diagnostic.text),
          exit_status(diagnostic.severity)};
}

/// Returns an executor that lends `workers` to a search or a long text.
Executor executor_of(Workers& workers, const std::stop_token& stop);

/// Whether `text` is compressed, UTF-16 or UTF-32, and has to be converted as a file would be.
bool needs_conversion(std::string_view text, const Options& options,
                      const DecoderFactory& decoders);

/// Runs `text`, after any such conversion. Throws `Failure` with the first diagnostic that is at
/// least as severe as `refused`.
StringRunner::Outcome run_text(StringRunner& runner, std::string_view text, const Options& options,
                               const DecoderFactory& decoders, Severity refused);

/// A list, and how it is shared among threads.
struct Items {
  std::size_t count;
  std::size_t at_a_time;  ///< How many items a thread takes at once.
};

/// `thread` is less than the number of workers, and no two calls with the same value overlap.
using DoItem = std::function<void(std::size_t thread, std::size_t item)>;

/// A `Failure` comes out as `BadItem`. It names the first bad item, on any number of threads.
void for_each_item(Items items, Workers& workers, const std::stop_token& stop, const DoItem& work);

}  // namespace untwist::api
