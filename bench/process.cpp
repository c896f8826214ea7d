// Benchmarks the command as a child process: start-up time, latency, CPU use while idle, and time
// and memory by input size.

#include <spawn.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <fstream>
#include <thread>
#include <vector>

#include "bench/support.hpp"
#include "stages/system/descriptor.hpp"

namespace untwist::bench {
namespace {

/// Runs `untwist decode` on two threads, with pipes as its standard input and output.
class Process {
 public:
  explicit Process(std::vector<const char*> words = {"jayviru", "-ktiger"}) {
    std::array<int, 2> in{};
    std::array<int, 2> out{};
    require(pipe2(in.data(), O_CLOEXEC) == 0 && pipe2(out.data(), O_CLOEXEC) == 0);
    const std::array theirs{Descriptor(in[0]), Descriptor(out[1])};
    input_ = Descriptor(in[1]);
    output_ = Descriptor(out[0]);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, in[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, out[1], STDOUT_FILENO);
    words.insert(words.begin(), {UNTWIST_COMMAND, "decode", "-j2"});
    words.push_back(nullptr);
    require(posix_spawn(&pid_, words[0], &actions, nullptr, const_cast<char* const*>(words.data()),
                        environ) == 0);
    posix_spawn_file_actions_destroy(&actions);
  }
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() {
    input_.close();
    waitpid(pid_, nullptr, 0);
  }

  void send(std::string_view text) const {
    require(write(input_.get(), text.data(), text.size()) == std::ssize(text));
  }

  void expect(std::string_view text) {
    while (!text.empty()) {
      const ssize_t count =
          read(output_.get(), buffer_.data(), std::min(buffer_.size(), text.size()));
      require(count > 0 && text.starts_with(std::string_view(buffer_.data(), count)));
      text.remove_prefix(count);
    }
  }

  void round_trip() {
    send("ldusf lrmcp\n");
    expect("hello world\n");
  }

  double peak_mib() const {
    std::ifstream status(fmt::format("/proc/{}/status", pid_));
    double kib = 0;
    for (std::string word; kib == 0 && status >> word;) {
      if (word == "VmHWM:") status >> kib;
    }
    return kib / 1024;
  }

  double cpu_microseconds() const {
    clockid_t clock = 0;
    timespec used{};
    require(clock_getcpuclockid(pid_, &clock) == 0 && clock_gettime(clock, &used) == 0);
    return static_cast<double>(used.tv_sec) * 1e6 + static_cast<double>(used.tv_nsec) / 1e3;
  }

 private:
  pid_t pid_ = 0;
  Descriptor input_;
  Descriptor output_;
  std::string buffer_ = std::string(1 << 16, '\0');
};

void time_start_up(benchmark::State& state) {
  while (state.KeepRunning()) Process().round_trip();
  report(state, 12, 1);
}

/// Times the round trip of one line. The pause before each line lets the process go to sleep, as it
/// does when it follows a log.
void time_latency(benchmark::State& state) {
  Process process;
  process.round_trip();
  std::vector<double> seconds;
  while (state.KeepRunning()) {
    std::this_thread::sleep_for(std::chrono::microseconds(500));
    const auto start = std::chrono::steady_clock::now();
    process.round_trip();
    state.SetIterationTime(seconds.emplace_back(
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count()));
  }
  std::ranges::sort(seconds);
  state.counters["p50_us"] = seconds[seconds.size() / 2] * 1e6;
  state.counters["p99_us"] = seconds[seconds.size() * 99 / 100] * 1e6;
  report(state, 12, 1);
}

void time_idle(benchmark::State& state) {
  Process process;
  process.round_trip();
  std::this_thread::sleep_for(std::chrono::milliseconds(50));
  const double before = process.cpu_microseconds();
  while (state.KeepRunning()) std::this_thread::sleep_for(std::chrono::seconds(1));
  state.counters["cpu_us"] = process.cpu_microseconds() - before;
}

void time_stream(benchmark::State& state) {
  const std::size_t line_size = state.range(1) << 10;
  const std::uint64_t lines = std::max<std::uint64_t>(1, scaled(state.range(0) << 20) / line_size);
  std::string cipher;
  std::string plain;
  for (; cipher.size() < line_size; plain += "hello") cipher += "ldusf";
  cipher += '\n';
  plain += '\n';
  while (state.KeepRunning()) {
    Process process;
    const std::jthread feeder([&] {
      for (std::uint64_t i = 0; i < lines; ++i) process.send(cipher);
    });
    for (std::uint64_t i = 0; i < lines; ++i) process.expect(plain);
    state.counters["peak_mib"] = process.peak_mib();
  }
  report(state, lines * cipher.size(), lines);
}

/// One message of base64, wrapped at 76 characters. `////` stands for three bytes of 0xFF.
void time_wrapped(benchmark::State& state) {
  constexpr std::size_t kLines = 1000;
  std::string cipher;
  for (std::size_t i = 0; i < kLines; ++i) cipher += std::string(76, '/') + '\n';
  const std::string plain(57 * kLines, '\xFF');
  const std::uint64_t blocks = std::max<std::uint64_t>(1, scaled(512 << 20) / cipher.size());
  while (state.KeepRunning()) {
    Process process({"base64"});
    const std::jthread feeder([&] {
      for (std::uint64_t i = 0; i < blocks; ++i) process.send(cipher);
    });
    for (std::uint64_t i = 0; i < blocks; ++i) process.expect(plain);
    state.counters["peak_mib"] = process.peak_mib();
  }
  report(state, blocks * cipher.size(), 1);
}

[[maybe_unused]] const bool kProcessAdded = [] {
  add("process/wrapped_base64", time_wrapped);
  add("process/start_up", time_start_up);
  add("process/idle", time_idle);
  benchmark::RegisterBenchmark("process/latency", time_latency)
      ->UseManualTime()
      ->Iterations(2000)
      ->Unit(benchmark::kMicrosecond);
  add("process/stream", time_stream)
      ->ArgNames({"mib", "line_kib"})
      ->Args({512, 19})
      ->Args({5120, 19})
      ->Args({1024, 100 << 10});
  return true;
}();

}  // namespace
}  // namespace untwist::bench
