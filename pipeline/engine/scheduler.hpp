// Runs the stages of many flows on a pool of threads, in order and in bounded memory.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "pipeline/engine/flow.hpp"
#include "pipeline/engine/workers.hpp"
#include "stages/system/stop.hpp"

namespace untwist {

/// Returns the next flow, or null at the end. It is called under the scheduler's lock, and never
/// while a live flow is unfinished.
using NextFlow = std::function<std::unique_ptr<Flow>()>;

/// A strand is a sequence of flows whose output is written in order. The `strands` run
/// concurrently. Each has a thread that reads its live flows, and the first uses the calling thread
/// for that. Returns when every flow has been written or `stop` is requested. Before returning,
/// shuts down the `workers` and rethrows the first exception that a stage threw.
void run_flows(std::span<const NextFlow> strands, Workers& workers, Stop& stop);

}  // namespace untwist
