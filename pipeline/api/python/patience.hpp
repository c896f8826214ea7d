// Long work, during which other Python threads run and Ctrl-C is answered.
#pragma once

#include <nanobind/nanobind.h>

#include <chrono>
#include <future>
#include <stop_token>
#include <untwist/untwist.hpp>

namespace untwist::python {

/// Runs Python's handlers of any signals that have come, and throws what they raise.
inline void heed_signals() {
  if (PyErr_CheckSignals() != 0) throw nanobind::python_error();
}

/// Gives what `work` does with `options`. Only the calling thread can run Python's handlers, so the
/// work goes to another, and is stopped if a handler raises.
template <typename Work>
auto patiently(Options options, Work work) {
  using namespace std::chrono_literals;
  std::stop_source stop;
  options.stop = stop.get_token();
  const nanobind::gil_scoped_release released;
  auto result = std::async(std::launch::async, work, std::cref(options));
  try {
    while (result.wait_for(50ms) != std::future_status::ready) {
      const nanobind::gil_scoped_acquire held;
      heed_signals();
    }
  } catch (...) {
    stop.request_stop();  // The future's destructor then waits, still without the GIL.
    throw;
  }
  return result.get();
}

}  // namespace untwist::python
