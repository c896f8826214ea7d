// How a search, which has no threads of its own, borrows some.
#pragma once

#include <cstddef>
#include <functional>
#include <stop_token>

namespace untwist {

/// The default is no help at all.
struct Helpers {
  using Work = std::function<void(std::size_t number)>;

  /// Calls `work` with each number below `count`, in any order and on any threads. Returns when all
  /// calls have, and rethrows an exception of one.
  std::function<void(std::size_t count, const Work& work)> share = [](std::size_t count,
                                                                      const Work& work) {
    for (std::size_t number = 0; number < count; ++number) work(number);
  };
  std::stop_token stop{};
};

}  // namespace untwist
