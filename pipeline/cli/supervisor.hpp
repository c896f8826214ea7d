// Runs work on a separate thread, and keeps the main thread free for signals and timers.
#pragma once

#include <chrono>
#include <functional>
#include <vector>

#include "stages/system/stop.hpp"

namespace untwist::cli {

/// Thrown to `main`, which then terminates the process with this signal.
struct Signalled {
  int signal;
};

/// Terminates the process with the default action of `signal`.
[[noreturn]] void terminate_with(int signal);

struct Timer {
  std::chrono::milliseconds first;
  std::chrono::milliseconds then;
  std::function<void()> action;
};

/// Runs `work` to completion, and rethrows any exception from it. On SIGINT, SIGTERM or SIGHUP,
/// calls `stop.interrupt()` and throws `Signalled` once `work` has cleaned up. If no output is
/// written for a second during that cleanup, the process terminates immediately.
void supervise(Stop& stop, const std::function<void()>& work,
               const std::vector<Timer>& timers = {});

}  // namespace untwist::cli
