// Runs the stages of many flows on a pool of threads, in order and in bounded memory.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

#include "pipeline/flow.hpp"
#include "stages/io/stop.hpp"

namespace untwist {

/// Gives the next flow, or null at the end. It is called under the scheduler's lock, and not while
/// a live flow is unfinished.
using NextFlow = std::function<std::unique_ptr<Flow>()>;

/// Returns when every flow is written or `stop` is requested, and rethrows the first exception of a
/// stage. The calling thread reads the live flows, beside the pool's `threads`.
void run_flows(const NextFlow& next_flow, std::size_t threads, Stop& stop);

}  // namespace untwist
