// Runs the stages of many flows on a pool of threads, in order and in bounded memory.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "pipeline/engine/flow.hpp"
#include "pipeline/engine/workers.hpp"
#include "stages/system/stop.hpp"

namespace untwist {

/// Gives the next flow, or null at the end. It is called under the scheduler's lock, and not while
/// a live flow is unfinished.
using NextFlow = std::function<std::unique_ptr<Flow>()>;

/// Each of the `strands` is written in order, and they run side by side. Each has a thread to read
/// its live flows, the first the calling one. Returns when every flow is written or `stop` is
/// requested, dismisses the `workers`, and rethrows the first exception of a stage.
void run_flows(std::span<const NextFlow> strands, Workers& workers, Stop& stop);

}  // namespace untwist
