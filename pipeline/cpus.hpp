// How many workers this machine has room for.
#pragma once

#include <cstddef>

namespace untwist {

/// How many CPUs this process may run on.
std::size_t usable_cpus();

/// The workers to give a user who asks for `wanted`, or 0 for no particular number. One beyond the
/// CPUs' number is put aside with a chunk in hand, and then all the others wait for that chunk.
std::size_t useful_threads(std::size_t wanted);

}  // namespace untwist
