// A job as a whole.

#include <gtest/gtest.h>

#include <mutex>
#include <set>
#include <thread>

#include "tests/support.hpp"

namespace untwist::test {
namespace {

/// Notes which threads call it, and is slow enough that the scheduler wants all that it may have.
class Census final : public Decoder {
 public:
  explicit Census(std::set<std::thread::id>& threads) : threads_(&threads) {}
  void decode(const Passage& /*passage*/, Results& /*results*/) override {}
  std::uint64_t tally(const Passage& /*passage*/) const override {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    const std::lock_guard lock(mutex_);
    threads_->insert(std::this_thread::get_id());
    return 0;
  }
  std::unique_ptr<Decoder> split(const Passage& /*passage*/, std::uint64_t /*tally*/) override {
    return nullptr;
  }

 private:
  mutable std::mutex mutex_;
  std::set<std::thread::id>* threads_;
};

TEST(Job, RunsEightWorkersOnAnyNumberOfCpus) {
  std::set<std::thread::id> threads;
  const DecoderFactory census{[&](const auto&) { return std::make_unique<Census>(threads); }};
  run(census, std::string(1000, '\n'), {.threads = 8, .chunk_size = 1});
  EXPECT_EQ(threads.size(), 8);
}

}  // namespace
}  // namespace untwist::test
