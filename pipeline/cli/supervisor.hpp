// Runs work on a thread of its own, and keeps the main thread for signals and timers.
#pragma once

#include <chrono>
#include <functional>
#include <vector>

#include "stages/system/stop.hpp"

namespace untwist::cli {

/// Thrown to `main`, which is to end the process by this signal.
struct Signalled {
  int signal;
};

/// Ends the process as `signal` does by default.
[[noreturn]] void die_by(int signal);

struct Timer {
  std::chrono::milliseconds first;
  std::chrono::milliseconds then;
  std::function<void()> action;
};

/// Returns when `work` does, and rethrows what it throws. SIGINT, SIGTERM and SIGHUP interrupt
/// `stop`, and throw `Signalled` once `work` has tidied up. If that makes no progress for a second,
/// the process dies on the spot.
void supervise(Stop& stop, const std::function<void()>& work,
               const std::vector<Timer>& timers = {});

}  // namespace untwist::cli
