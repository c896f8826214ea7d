// What the library's calls share: how they run a job, share out a list, stop and fail.
#pragma once

#include <cstddef>
#include <functional>

#include "core/error.hpp"
#include "pipeline/engine/workers.hpp"
#include "pipeline/job/flags.hpp"
#include "pipeline/job/job.hpp"
#include "untwist/untwist.hpp"

namespace untwist::api {

/// Gives what `work` does. The inner layers' exceptions come out as `Error`.
template <typename Work>
auto with_public_errors(Work work) try {
  return work();
} catch (const Failure& failure) {
  throw Error(with_flags(failure.what()));
} catch (const OutputClosed& closed) {
  throw Error(closed.what());
} catch (const Stopped&) {
  throw Error("the call was stopped");
}

inline Diagnostic diagnostic_of(std::string_view input, const InputDiagnostic& diagnostic) {
  return {std::string(input), diagnostic.line, with_flags(diagnostic.text),
          exit_status(diagnostic.severity)};
}

/// Throws `Stopped` after a request, and then publishes no further file.
Totals run_job(JobOptions options, DecoderFactory decoders, Report report,
               const std::stop_token& stop, OnCracked on_cracked = {});

/// A list, and how it is shared out.
struct Items {
  std::size_t count;
  std::size_t at_a_time;  ///< What a thread takes at once.
};

/// `thread` is under the workers' number, and no two calls with the same one overlap.
using DoItem = std::function<void(std::size_t thread, std::size_t item)>;

/// A `Failure` comes out as `BadItem`, for the first such item on any number of threads.
void for_each_item(Items items, Workers& workers, const std::stop_token& stop, const DoItem& work);

}  // namespace untwist::api
