// Runs the stages of many flows on a pool of threads, in order and in bounded memory.
#pragma once

#include <functional>
#include <memory>

#include "pipeline/flow.hpp"
#include "pipeline/workers.hpp"
#include "stages/io/stop.hpp"

namespace untwist {

/// Gives the next flow, or null at the end. It is called under the scheduler's lock, and not while
/// a live flow is unfinished.
using NextFlow = std::function<std::unique_ptr<Flow>()>;

/// Returns when every flow is written or `stop` is requested, and rethrows the first exception of a
/// stage. The calling thread reads the live flows, and dismisses the `workers` at the end.
void run_flows(const NextFlow& next_flow, Workers& workers, Stop& stop);

}  // namespace untwist
