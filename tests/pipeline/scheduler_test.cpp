// Tests the scheduler with random delays, and with a stop request or an exception at every step.

#include "pipeline/engine/scheduler.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <list>
#include <mutex>
#include <numeric>
#include <random>
#include <thread>

namespace untwist {
namespace {

struct Trial {
  unsigned seed;
  std::size_t threads;
  bool overtaking = false;
  int stop_at = -1;  ///< The step at which to request a stop, or to throw.
  bool by_throwing = false;
  unsigned waiting = seed % 4;  ///< If not 0, one stage in this many waits for its turn to write.

  Stop stop{};
  std::atomic<int> steps = 0;
  std::atomic<int> in_flight = 0;
  std::mutex mutex{};
  std::vector<int> written{};
  std::vector<int> expected{};

  void step() {
    const int now = steps++;
    if (now == stop_at && by_throwing) throw std::logic_error("injected");
    if (now == stop_at) stop.request();
    const unsigned luck = std::minstd_rand(seed + now)() % 41;
    if (luck < 4) std::this_thread::sleep_for(std::chrono::microseconds(60 * luck));
  }
};

/// The members are deliberately unlocked, so that ThreadSanitizer reports a race if an ordered
/// stage ever runs on two threads at once.
class FakeFlow final : public Flow {
 public:
  FakeFlow(Trial& trial, int id, std::mt19937& random)
      : trial_(&trial),
        id_(id),
        live_(random() % 4 == 0),
        length_(1 + random() % 12),
        parallel_(live_ ? 0 : random() % length_),
        last_(random() % 3 == 0 ? random() % length_ : length_ - 1) {
    const std::lock_guard lock(trial.mutex);
    for (std::uint64_t i = 0; i <= last_; ++i) trial.expected.push_back(label(i));
  }

  /// Makes a flow with up to nine successors.
  static std::unique_ptr<FakeFlow> chain(Trial& trial, int id, std::mt19937& random) {
    auto first = std::make_unique<FakeFlow>(trial, 10 * id, random);
    for (FakeFlow* last = first.get(); last->id_ % 10 < 9 && random() % 3 == 0;) {
      last->successor_ = std::make_unique<FakeFlow>(trial, last->id_ + 1, random);
      last = last->successor_.get();
    }
    return first;
  }

  bool is_live() const override { return live_; }
  bool reserve(Chunk& chunk) override {
    return chunk.reserved = chunk.index > 0 && chunk.index < parallel_;
  }
  void fetch(Chunk& chunk) override {
    trial_->step();
    EXPECT_LE(fetched_, chunk.index);
    EXPECT_FALSE(has_passed_on_);
    fetched_ = chunk.index + 1;
    chunk.paused = chunk.index % 2 == 0;
    if (fetched_ == length_) chunk.ending = Ending::end;
  }
  std::unique_ptr<Flow> successor() override {
    EXPECT_FALSE(std::exchange(has_passed_on_, true));
    return std::move(successor_);
  }
  void find_lines(Chunk& /*chunk*/) override { trial_->step(); }
  void assemble(Chunk& chunk) override {
    trial_->step();
    EXPECT_EQ(chunk.index, stitched_++);
    EXPECT_LE(++trial_->in_flight, (trial_->threads > 1 ? 64 + 2 * trial_->threads : 8) + 1)
        << "the budget is broken";
    chunk.last = chunk.index == last_;
    maybe_wait(chunk, 0);
  }
  void decode(Chunk& chunk) override {
    trial_->step();
    maybe_wait(chunk, 1);
  }
  bool may_overtake(const Chunk& chunk) const override {
    return trial_->overtaking && chunk.index % 5 != 4;
  }
  void write(Chunk& chunk) override {
    trial_->step();
    EXPECT_EQ(chunk.index, written_++);
    --trial_->in_flight;
    const std::lock_guard lock(trial_->mutex);
    trial_->written.push_back(label(chunk.index));
  }
  void close() override {
    trial_->step();
    EXPECT_EQ(std::exchange(written_, 0), last_ + 1) << "closed early, or twice";
  }

 private:
  void maybe_wait(const Chunk& chunk, unsigned stage) {
    const unsigned luck = std::mt19937(trial_->seed + 2 * label(chunk.index) + stage)();
    if (trial_->waiting == 0 || luck % trial_->waiting != 0) return;
    chunk.await_turn();
    EXPECT_EQ(chunk.index, written_);
    if (trial_->overtaking) return;
    const std::lock_guard lock(trial_->mutex);
    EXPECT_EQ(trial_->expected.at(trial_->written.size()), label(chunk.index));
  }

  int label(std::uint64_t index) const { return id_ * 100 + static_cast<int>(index); }

  Trial* trial_;
  int id_;
  bool live_;
  std::uint64_t length_;
  std::uint64_t parallel_;
  std::uint64_t last_;
  std::uint64_t fetched_ = 0;
  std::uint64_t stitched_ = 0;
  std::uint64_t written_ = 0;
  std::unique_ptr<FakeFlow> successor_;
  bool has_passed_on_ = false;
};

void run_trial(Trial& trial, int flows) {
  std::mt19937 random(trial.seed);
  int made = 0;
  const NextFlow next = [&] {
    return made < flows ? FakeFlow::chain(trial, made++, random) : nullptr;
  };
  Workers workers(trial.threads);
  run_flows({&next, 1}, workers, trial.stop);
  EXPECT_TRUE(made == flows || trial.stop.requested());
}

TEST(Scheduler, WritesEverythingInOrder) {
  for (unsigned seed = 0; seed < 240; ++seed) {
    Trial trial{seed, 1 + seed / 4 % 6, seed % 5 == 0};
    run_trial(trial, 12);
    if (trial.overtaking) std::ranges::sort(trial.written);
    ASSERT_EQ(trial.written, trial.expected) << "seed " << seed;
  }
}

TEST(Scheduler, StrandsRunSideBySideEachInOrder) {
  for (unsigned seed = 0; seed < 30; ++seed) {
    std::list<Trial> trials;
    std::vector<NextFlow> strands;
    for (unsigned i = 0; i < 2 + seed % 9; ++i) {
      Trial& trial = trials.emplace_back(100 * seed + i, 1 + seed % 4);
      strands.emplace_back([&trial, random = std::mt19937(trial.seed), made = 0]() mutable {
        return made < 4 ? FakeFlow::chain(trial, made++, random) : nullptr;
      });
    }
    Workers workers(1 + seed % 4);
    Stop stop;
    run_flows(strands, workers, stop);
    for (const Trial& trial : trials) {
      ASSERT_GE(trial.written.size(), 4);
      ASSERT_EQ(trial.written, trial.expected) << "seed " << seed;
    }
  }
}

TEST(Scheduler, EndsEarlyAtEveryStepWithAPrefixWritten) {
  for (const bool by_throwing : {false, true}) {
    bool reached = true;
    for (int step = 0; reached; ++step) {
      Trial trial{7, 1 + step % 4U, false, step, by_throwing};
      bool thrown = false;
      try {
        run_trial(trial, 8);
      } catch (const std::logic_error&) {
        thrown = true;
      }
      reached = trial.steps > step;
      ASSERT_EQ(thrown, by_throwing && reached);
      trial.expected.resize(trial.written.size());
      ASSERT_EQ(trial.written, trial.expected);
    }
  }
}

}  // namespace
}  // namespace untwist
