// Starts a thread, and gives an actionable error message if that fails.
#pragma once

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

}  // namespace untwist
