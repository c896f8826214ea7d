// Helpers that the library's functions share, for processing a string, dividing a list among
// threads and translating errors.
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

/// Returns the result of `work`, and rethrows the internal exception types as `Error`.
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

/// Returns an executor that runs a search or a long text on `workers`.
Executor executor_of(Workers& workers, const std::stop_token& stop);

/// Returns the first diagnostic that is at least as severe as `refused`, or null.
const InputDiagnostic* first_error(const StringRunner::Outcome& outcome, Severity refused);
Failure failure_for(const InputDiagnostic& error);

/// Processes `text`. Throws `Failure` with the first diagnostic that is at least as severe as
/// `refused`.
StringRunner::Outcome run_text(StringRunner& runner, std::string_view text,
                               const DecoderFactory& decoders, Severity refused);

/// The size of a list, and of the batches in which it is divided among threads.
struct Items {
  std::size_t count;
  std::size_t batch_size;  ///< How many items a thread takes at once.
};

/// Processes one item. `thread` is less than the number of workers, and calls with the same
/// `thread` never run concurrently.
using DoItem = std::function<void(std::size_t thread, std::size_t item)>;

/// Calls `work` for each item in parallel. A `Failure` is rethrown as `BadItem`, which identifies
/// the first bad item regardless of the number of threads. `work` may also throw its own `BadItem`.
void for_each_item(Items items, Workers& workers, const std::stop_token& stop, const DoItem& work);

}  // namespace untwist::api
