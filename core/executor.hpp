// Lets a search, which has no threads of its own, run work on the caller's threads.
#pragma once

#include <cstddef>
#include <functional>
#include <stop_token>
#include <string_view>

#include "core/error.hpp"

namespace untwist {

struct SearchProgress {
  std::string_view cipher{};  ///< Empty if no stochastic search is running.
  double fraction = 0;  ///< The fraction of the search's budget used so far. It may finish early.
};

/// The callback may be called from any thread, and may be empty.
using OnSearchProgress = std::function<void(SearchProgress)>;

/// The default executor runs all work sequentially on the calling thread.
struct Executor {
  using Work = std::function<void(std::size_t number)>;

  /// Calls `work` with each number below `count`, in any order and on any threads. Returns when all
  /// calls have returned. If any call throws, one of the exceptions is rethrown.
  std::function<void(std::size_t count, const Work& work)> parallel_for = [](std::size_t count,
                                                                             const Work& work) {
    for (std::size_t number = 0; number < count; ++number) work(number);
  };
  std::stop_token stop{};
  OnSearchProgress progress{};

  /// Like `parallel_for`, but once a stop is requested, it starts no more calls and throws
  /// `Stopped`.
  void parallel_for_until_stopped(std::size_t count, const Work& work) const {
    parallel_for(count, [&](std::size_t number) {
      if (stop.stop_requested()) throw Stopped();
      work(number);
    });
    if (stop.stop_requested()) throw Stopped();
  }
};

}  // namespace untwist
