// Determines how many worker threads this machine can run, and how much CPU time they get.
#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>

namespace untwist {

/// The cgroup CPU quota of this process as a number of CPUs, rounded up, or nullopt if there is no
/// limit. `root` is prepended to the paths /proc and /sys.
std::optional<std::size_t> cpu_quota(const std::string& root = "");

/// How many CPUs this process can keep busy.
std::size_t usable_cpus();

/// The number of workers to use when the user asks for `wanted`, where 0 means automatic. It is
/// capped at the number of CPUs, because an extra worker would be preempted while it holds a chunk,
/// and all the others would then wait for that chunk.
std::size_t useful_threads(std::size_t wanted);

/// Keeps `threads` threads busy for `duration`, and returns the fraction of that time for which
/// they ran. It is near 1 on an idle machine.
double measure_cpu_share(std::size_t threads, std::chrono::milliseconds duration);

}  // namespace untwist
