#include "pipeline/cli/bench_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <numeric>

#include "core/text/text.hpp"
#include "pipeline/cli/version.hpp"
#include "pipeline/engine/cpus.hpp"
#include "stages/format/json.hpp"

namespace untwist::cli {
namespace {

/// With less than this share of the CPU time, the machine counts as busy.
constexpr double kIdleShare = 0.85;

constexpr std::string_view kShapeNote = R"(
shape     A long line has 3500 words, and a short line has 4 to 20.)";
constexpr std::string_view kInputNote = R"(
shape     The lines are those of your input.)";
constexpr std::string_view kColumnNotes = R"(
MB/s      Millions of input bytes that are read and decoded in a second.
          Writing is not timed, because the results are discarded.
spread    The MB/s of the slowest run and of the fastest.
baseline  The MB/s of the same pipeline with no cipher.
)";

std::string cpu_name() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with("model name")) return std::string(trim(line.substr(line.find(':') + 1)));
  }
  return "unknown";
}

}  // namespace

BenchTable::BenchTable(const Arguments& arguments, std::string_view subject)
    : job_{.threads = arguments.job.threads,
           .chunk_size = arguments.job.chunk_size,
           .kernels = arguments.job.kernels},
      runs_(arguments.bench.runs),
      json_(arguments.job.results.layout == Layout::json),
      is_generated_(arguments.bench.inputs.empty()),
      baselines_{{job_.threads, 0}} {
  if (arguments.threads == 0) baselines_.emplace(1, 0);
  if (json_) return;
  print(fmt::format("untwist {}, {}, {}, SIMD {}\n{}, median of {}\n\n", kVersion, kCompiler,
                    cpu_name(), job_.kernels->name, subject, counted(runs_, "run")));
  print(fmt::format("{:13}{:7}{:>7}{:>9}{:>16}{:>14}{:>10}\n", "cipher", "shape", "threads", "MB/s",
                    "spread", "records/s", "baseline"));
}

void BenchTable::start_group(std::string_view shape, const Workload& baseline) {
  shape_ = shape;
  for (auto& [threads, rate] : baselines_) rate = measure(baseline, threads).median;
  check_load();
}

void BenchTable::add(std::string_view cipher, const Workload& workload) {
  for (const auto& [threads, baseline] : baselines_) {
    const Rates rates = measure(workload, threads);
    rows_.push_back({std::string(cipher), shape_, threads, rates, baseline});
    if (json_) continue;
    print(fmt::format("{:12} {:7}{:7}{:9.0f}{:>16}{:14.0f}{:10.0f}\n", cipher, shape_, threads,
                      rates.median, fmt::format("{:.0f}-{:.0f}", rates.slowest, rates.fastest),
                      rates.records_per_second, baseline));
  }
  check_load();
}

void BenchTable::close(Console& console) const {
  const double share =
      std::reduce(cpu_shares_.begin(), cpu_shares_.end()) / static_cast<double>(cpu_shares_.size());
  print(json_ ? as_json(share)
              : fmt::format("{}{}", is_generated_ ? kShapeNote : kInputNote, kColumnNotes));
  if (share >= kIdleShare) return;
  console.report("", {Severity::warning, 0,
                      fmt::format("the machine is too busy for reliable figures, because the "
                                  "benchmark got only {:.0f}% of the CPU time; run it again when "
                                  "the machine is idle",
                                  100 * share)});
}

BenchTable::Rates BenchTable::measure(const Workload& workload, std::size_t threads) const {
  JobOptions job = job_;
  job.threads = threads;
  workload.check(job);
  std::vector<double> seconds(runs_);
  for (double& elapsed : seconds) {
    const auto start = std::chrono::steady_clock::now();
    workload.run(job);
    elapsed = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }
  std::ranges::sort(seconds);
  const double median = (seconds[(runs_ - 1) / 2] + seconds[runs_ / 2]) / 2;
  const double megabytes = static_cast<double>(workload.bytes()) / 1e6;
  return {megabytes / median, megabytes / seconds.back(), megabytes / seconds.front(),
          static_cast<double>(workload.records()) / median};
}

// The first two samples of the load are longer, because a short table has no others.
void BenchTable::check_load() {
  const std::chrono::milliseconds duration(cpu_shares_.size() < 2 ? 100 : 20);
  cpu_shares_.push_back(measure_cpu_share(job_.threads, duration));
}

std::string BenchTable::as_json(double cpu_share) const {
  Buffer json;
  json.append("{\"version\":");
  append_json_string(json, kVersion);
  append_json_member(json, "compiler", kCompiler);
  append_json_member(json, "cpu", cpu_name());
  append_json_member(json, "simd", job_.kernels->name);
  json.append(fmt::format(R"(,"cpu_share":{:.2f},"busy":{})", cpu_share, cpu_share < kIdleShare));
  for (std::string_view before = ",\"results\":["; const Row& row : rows_) {
    json.append(fmt::format(
        R"({}{{"cipher":"{}","shape":"{}","threads":{},"mb_per_s":{:.1f},"min_mb_per_s":{:.1f},)"
        R"("max_mb_per_s":{:.1f},"records_per_s":{:.0f},"baseline_mb_per_s":{:.1f}}})",
        std::exchange(before, ","), row.cipher, row.shape, row.threads, row.rates.median,
        row.rates.slowest, row.rates.fastest, row.rates.records_per_second, row.baseline));
  }
  json.append("]}\n");
  return std::string(json.view());
}

}  // namespace untwist::cli
