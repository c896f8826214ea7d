// How many workers this machine has room for.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace untwist {

/// How many CPUs' time the control groups of this process allow it, rounded up, if they set a
/// limit. `root` stands before /proc and /sys.
std::optional<std::size_t> cpu_quota(const std::string& root = "");

/// How many CPUs this process can keep busy.
std::size_t usable_cpus();

/// The workers to give a user who asks for `wanted`, or 0 for no particular number. One beyond the
/// CPUs' number is put aside with a chunk in hand, and then all the others wait for that chunk.
std::size_t useful_threads(std::size_t wanted);

}  // namespace untwist
