// How a search, which has no threads of its own, borrows some.
#pragma once

#include <cstddef>
#include <functional>
#include <stop_token>
#include <string_view>

#include "core/error.hpp"

namespace untwist {

struct SearchProgress {
  std::string_view cipher{};  ///< Empty if no slow search is at work.
  double share = 0;           ///< Of its budget, which it need not spend.
};

/// Any thread may call it. It may be empty.
using OnSearchProgress = std::function<void(SearchProgress)>;

/// The default is no help at all.
struct Executor {
  using Work = std::function<void(std::size_t number)>;

  /// Calls `work` with each number below `count`, in any order and on any threads. Returns when all
  /// calls have, and rethrows an exception of one.
  std::function<void(std::size_t count, const Work& work)> share = [](std::size_t count,
                                                                      const Work& work) {
    for (std::size_t number = 0; number < count; ++number) work(number);
  };
  std::stop_token stop{};
  OnSearchProgress progress{};

  /// As `share`, but after a stop it starts no more calls, and throws `Stopped`.
  void share_until_stopped(std::size_t count, const Work& work) const {
    share(count, [&](std::size_t number) {
      if (stop.stop_requested()) throw Stopped();
      work(number);
    });
    if (stop.stop_requested()) throw Stopped();
  }
};

}  // namespace untwist
