#include "pipeline/engine/cpus.hpp"

#include <sched.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <thread>
#include <vector>

#include "core/text/text.hpp"
#include "stages/read/file_source.hpp"
#include "stages/system/thread.hpp"

namespace untwist {
namespace {

/// Returns the content of a small file, or an empty string if it cannot be read.
std::string small_file(const std::string& path) {
  const Descriptor fd = open_for_reading(path);
  std::array<char, 8192> text;
  const ssize_t size = retry_on_eintr([&] { return ::read(fd.get(), text.data(), text.size()); });
  return {text.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0))};
}

/// cgroup v2 stores the quota and its period in one file, and v1 in two. An unlimited quota is
/// written as "max" or -1.
std::optional<std::size_t> quota_of(const std::string& group, bool version_2) {
  const std::string text = version_2 ? small_file(group + "/cpu.max")
                                     : small_file(group + "/cpu.cfs_quota_us") +
                                           small_file(group + "/cpu.cfs_period_us");
  const std::string line = replaced(text, "\n", " ");
  const std::vector<std::string_view> numbers = split(line, ' ');
  if (numbers.size() != 2) return std::nullopt;
  const std::uint64_t quota = parse_unsigned(numbers[0]).value_or(0);
  const std::uint64_t period = parse_unsigned(numbers[1]).value_or(0);
  if (quota == 0 || period == 0) return std::nullopt;
  return (quota + period - 1) / period;
}

std::size_t allowed_cpus() {
  cpu_set_t cpus;
  if (sched_getaffinity(0, sizeof cpus, &cpus) == 0) return CPU_COUNT(&cpus);
  return std::max(1U, std::thread::hardware_concurrency());
}

}  // namespace

// The limits of all ancestor cgroups apply too, so this walks up to the root. That also handles a
// container that is given its cgroup path on the host but sees only its own cgroup, mounted as the
// root.
std::optional<std::size_t> cpu_quota(const std::string& root) {
  std::optional<std::size_t> least;
  const std::string memberships = small_file(root + "/proc/self/cgroup");
  for (const std::string_view line : split_lines(memberships)) {
    const std::vector<std::string_view> fields = split(line, ':');  // ID:controllers:path
    if (fields.size() < 3) continue;
    const bool version_2 = fields[1].empty();
    if (!version_2 && std::ranges::count(split(fields[1], ','), "cpu") == 0) continue;
    const std::string top = root + (version_2 ? "/sys/fs/cgroup" : "/sys/fs/cgroup/cpu");
    std::string path(line.substr(fields[2].data() - line.data()));
    if (!path.ends_with('/')) path += '/';
    while (path.find('/') != std::string::npos) {
      path.resize(path.rfind('/'));
      const auto quota = quota_of(top + path, version_2);
      if (quota) least = std::min(*quota, least.value_or(*quota));
    }
  }
  return least;
}

std::size_t usable_cpus() {
  static const std::size_t quota = cpu_quota().value_or(SIZE_MAX);
  return std::min(allowed_cpus(), quota);
}

std::size_t useful_threads(std::size_t wanted) {
  return wanted == 0 ? usable_cpus() : std::min(wanted, allowed_cpus());
}

double measure_cpu_share(std::size_t threads, std::chrono::milliseconds duration) {
  using Clock = std::chrono::steady_clock;
  // Even on an idle machine, Linux may start two threads on one CPU, and needs time to move one.
  constexpr std::chrono::milliseconds kWarmUp(30);
  const auto spin_until = [](Clock::time_point end) {
    while (Clock::now() < end) {
    }
  };
  std::atomic<double> total = 0;
  const auto measure = [&, start = Clock::now() + kWarmUp] {
    spin_until(start);
    const std::chrono::nanoseconds before = thread_cpu_time();
    spin_until(start + duration);
    total += std::chrono::duration<double>(thread_cpu_time() - before) / duration;
  };
  std::vector<std::jthread> others;
  while (others.size() + 1 < threads) others.push_back(start_thread(measure));
  measure();
  others.clear();
  return std::min(1.0, total / static_cast<double>(threads));
}

}  // namespace untwist
