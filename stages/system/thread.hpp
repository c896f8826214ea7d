// Starts threads, and measures their CPU time.
#pragma once

#include <chrono>
#include <ctime>
#include <system_error>
#include <thread>
#include <utility>

#include "core/error.hpp"

namespace untwist {

/// Throws `Failure` if the system cannot create another thread.
template <typename Work>
std::jthread start_thread(Work work) {
  try {
    return std::jthread(std::move(work));
  } catch (const std::system_error& error) {
    throw Failure(
        "cannot start a thread: {}; raise the limit on processes (ulimit -u, or a container's) or "
        "on memory (ulimit -v)",
        error.code().message());
  }
}

/// The CPU time that the calling thread has used.
inline std::chrono::nanoseconds thread_cpu_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace untwist
