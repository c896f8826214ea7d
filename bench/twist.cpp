// Benchmarks the twist kernel against the scalar loop, over a range of lengths and keys.

#include <algorithm>
#include <chrono>
#include <numeric>
#include <vector>

#include "bench/support.hpp"
#include "core/ciphers/twist.hpp"
#include "core/kernels/kernels.hpp"
#include "pipeline/job/job_options.hpp"

namespace untwist::bench {
namespace {

/// Enough messages of equal length to fill one chunk, or a single message if it exceeds a chunk.
class EqualMessages {
 public:
  explicit EqualMessages(std::size_t length) {
    const std::size_t count = scaled(JobOptions::kDefaultChunkSize) / (length + 1) + 1;
    Random random(length);
    std::generate_n(text_.extend(count * length), count * length,
                    [&] { return twist::kSymbols[random.below(twist::kSymbols.size())]; });
    for (std::size_t i = 0; i < count; ++i)
      messages_.push_back({text_.view().substr(i * length, length)});
  }

  /// Returns the fastest of three runs, in nanoseconds per character.
  double time(const Kernels& kernels, const Transform& transform, Buffer& out) {
    std::chrono::duration<double, std::nano> least = std::chrono::hours(1);
    for (int round = 0; round < 3; ++round) {
      CipherState state;
      out.resize(0);
      const auto start = std::chrono::steady_clock::now();
      require(transform.apply({messages_, true, &kernels}, state, out));
      least = std::min<decltype(least)>(least, std::chrono::steady_clock::now() - start);
    }
    return least.count() / static_cast<double>(text_.size());
  }

 private:
  Buffer text_;
  std::vector<Message> messages_;
};

/// Returns keys for the message length `n`. Keys near 0 or near a simple fraction of `n` give the
/// thinnest rectangles (see `Stride`). Each key is incremented until it is coprime to `n`.
std::vector<std::uint64_t> keys_for(std::uint64_t n) {
  std::vector<std::uint64_t> keys{1, 2, 7, 101, n / 3, n / 2, n * 618 / 1000, n - 1, 1ULL << 62};
  for (std::uint64_t& key : keys) {
    while (key == 0 || std::gcd(key, n) != 1) ++key;
  }
  return keys;
}

/// Times every length up to 100, and longer lengths in steps of about 1%.
void time_lengths(benchmark::State& state, Direction direction) {
  std::vector<double> times;
  std::vector<double> ratios;
  Buffer ours;
  Buffer plain;
  const auto last = static_cast<std::size_t>(state.range(1));
  while (state.KeepRunning()) {
    for (std::size_t length = state.range(0); length <= last; length += 1 + length / scaled(100)) {
      EqualMessages messages(length);
      for (const std::uint64_t key : keys_for(length)) {
        const auto transform = twist::twist_transform(key, direction);
        times.push_back(messages.time(best_kernels(), *transform, ours));
        ratios.push_back(times.back() / messages.time(plain_kernels, *transform, plain));
        require(ours.view() == plain.view());
      }
    }
  }
  std::ranges::sort(times);
  std::ranges::sort(ratios);
  state.counters["median_gb_s"] = 1 / times[times.size() / 2];
  state.counters["median_over_plain"] = ratios[ratios.size() / 2];
  state.counters["worst_over_plain"] = ratios.back();
}

[[maybe_unused]] const bool kTwistAdded = [] {
  for (const Direction direction : {Direction::decode, Direction::encode}) {
    add(direction == Direction::decode ? "twist/decode" : "twist/encode",
        [=](auto& state) { time_lengths(state, direction); })
        ->Args({1, 8})
        ->Args({9, 80})
        ->Args({81, 1000})
        ->Args({1001, 100'000})
        ->Args({100'001, 1'000'000})
        ->Iterations(1);
  }
  return true;
}();

}  // namespace
}  // namespace untwist::bench
