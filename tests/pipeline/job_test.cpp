// Tests a job from end to end.

#include <gtest/gtest.h>

#include <mutex>
#include <set>
#include <thread>

#include "tests/support.hpp"

namespace untwist::test {
namespace {

/// Records which threads call it. It is slow enough that the scheduler uses every thread allowed.
class ThreadCounter final : public Decoder {
 public:
  explicit ThreadCounter(std::set<std::thread::id>& threads) : threads_(&threads) {}
  void decode(const LineRange& /*range*/, Results& /*results*/) override {}
  Tally tally(const LineRange& /*range*/) const override {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    const std::lock_guard lock(mutex_);
    threads_->insert(std::this_thread::get_id());
    return {};
  }
  std::unique_ptr<Decoder> split(const LineRange& /*range*/, const Tally& /*tally*/) override {
    return nullptr;
  }

 private:
  mutable std::mutex mutex_;
  std::set<std::thread::id>* threads_;
};

TEST(Job, RunsEightWorkersOnAnyNumberOfCpus) {
  std::set<std::thread::id> threads;
  const DecoderFactory counter{
      [&](const auto&) { return std::make_unique<ThreadCounter>(threads); }};
  run(counter, std::string(1000, '\n'), {.threads = 8, .chunk_size = 1});
  EXPECT_EQ(threads.size(), 8);
}

TEST(Job, ALayoutCannotMakeAChunksOutputLarge) {
  struct Case {
    CipherOptions cipher;
    Layout layout;
    std::string input;
    std::size_t lines;
  };
  const std::string name(2000, 'n');
  std::string document = "3000\n" + std::string(2000, 'k') + '\n';
  std::string codes;
  for (int i = 0; i < 3000; ++i) {
    document += "a\n";
    codes += "0a";
  }
  for (const Case& row : {Case{{"jayviru"}, Layout::json, document, 3000},
                          Case{{"rot13"}, Layout::with_filename, std::string(3000, '\n'), 3000},
                          Case{{"hex"}, Layout::with_filename, codes, 3000}}) {
    std::size_t lines = 0;
    const auto open = [&](const Stop&) { return std::make_unique<Trickle>(row.input, SIZE_MAX); };
    const auto take = [&](std::string_view piece) {
      EXPECT_LT(piece.size(), 100'000);
      lines += std::ranges::count(piece, '\n');
    };
    const JobOptions job{.input = Input{.name = name, .open = open},
                         .output = {.sink = std::make_shared<FunctionSink>(take)},
                         .results = {.layout = row.layout},
                         .chunk_size = 16 << 10};
    Job(job, choose_decoder(row.cipher, best_kernels()), [](auto&&...) {}).run();
    EXPECT_EQ(lines, row.lines);
  }
}

}  // namespace
}  // namespace untwist::test
