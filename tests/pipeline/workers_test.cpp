// Tests how work is distributed among a job's threads.

#include "pipeline/engine/workers.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <latch>
#include <set>
#include <stdexcept>

namespace untwist {
namespace {

TEST(Workers, EachNumberIsTakenOnce) {
  for (const std::size_t threads : {1, 2, 8}) {
    Workers workers(threads);
    for (const std::size_t count : {0, 1, 3, 500}) {
      std::vector<int> calls(count);
      workers.parallel_for(count, [&](std::size_t number) { ++calls[number]; });
      EXPECT_THAT(calls, testing::Each(1));
    }
  }
}

TEST(Workers, AllThreadsWorkAtOnce) {
  Workers workers(8);
  std::latch met(8);
  std::vector<std::thread::id> ids(8);
  workers.parallel_for(8, [&](std::size_t number) {
    ids[number] = std::this_thread::get_id();
    met.arrive_and_wait();
  });
  EXPECT_EQ(std::set(ids.begin(), ids.end()).size(), 8);
}

TEST(Workers, BusyThreadsCanAllShareWork) {
  Workers workers(3);
  std::latch met(3);
  std::atomic<int> calls = 0;
  workers.parallel_for(3, [&](std::size_t /*number*/) {
    met.arrive_and_wait();
    workers.parallel_for(10, [&](std::size_t /*number*/) { ++calls; });
  });
  EXPECT_EQ(calls, 30);
}

TEST(Workers, AnExceptionReachesTheCaller) {
  Workers workers(4);
  for (std::size_t failing = 0; failing < 20; ++failing) {
    const auto work = [&](std::size_t number) {
      if (number == failing) throw std::logic_error("injected");
    };
    EXPECT_THROW(workers.parallel_for(20, work), std::logic_error);
  }
}

}  // namespace
}  // namespace untwist
