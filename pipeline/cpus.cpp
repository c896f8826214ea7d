#include "pipeline/cpus.hpp"

#include <sched.h>

#include <algorithm>
#include <thread>

namespace untwist {

std::size_t usable_cpus() {
  cpu_set_t cpus;
  if (sched_getaffinity(0, sizeof cpus, &cpus) == 0) return CPU_COUNT(&cpus);
  return std::max(1U, std::thread::hardware_concurrency());
}

std::size_t useful_threads(std::size_t wanted) {
  return wanted == 0 ? usable_cpus() : std::min(wanted, usable_cpus());
}

}  // namespace untwist
