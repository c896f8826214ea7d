// Helpers shared by the benchmark suites.
#pragma once

#include <benchmark/benchmark.h>

#include <cstdint>
#include <cstdlib>
#include <string>

#include "core/error.hpp"
#include "pipeline/corpus/workload.hpp"

namespace untwist::bench {

/// Returns `bytes`, or a small fraction of it if the suites are running only as a smoke test.
inline std::uint64_t scaled(std::uint64_t bytes) {
  return secure_getenv("UNTWIST_BENCH_SMALL") != nullptr ? bytes / 32 : bytes;
}

inline void require(bool right) {
  if (!right) throw Failure("a benchmark's result is wrong");
}

/// Reports bytes/s and records/s, given the amounts that one iteration processes.
inline void report(benchmark::State& state, std::uint64_t bytes, std::uint64_t records) {
  state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(bytes));
  state.counters["records"] = {static_cast<double>(records),
                               benchmark::Counter::kIsIterationInvariantRate};
}

/// Checks the workload's output, and then times the workload.
inline void time_workload(benchmark::State& state, const Workload& workload,
                          const JobOptions& job = {}) {
  workload.check(job);
  while (state.KeepRunning()) workload.run(job);
  report(state, workload.bytes(), workload.records());
}

template <typename Body>
benchmark::internal::Benchmark* add(const std::string& name, const Body& body) {
  return benchmark::RegisterBenchmark(name.c_str(), body)
      ->UseRealTime()
      ->Unit(benchmark::kMicrosecond);
}

}  // namespace untwist::bench
