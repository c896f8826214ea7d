// `untwist bench`.

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <set>

#include "core/text.hpp"
#include "pipeline/cli/commands.hpp"
#include "pipeline/cli/version.hpp"
#include "pipeline/corpus/workload.hpp"
#include "stages/text/json.hpp"

namespace untwist::cli {
namespace {

struct Row {
  std::string_view cipher;
  std::string_view shape;
  std::size_t threads;
  double median;  ///< In MB/s, as are the next two.
  double slowest;
  double fastest;
  double records_per_second;
};

std::string cpu_name() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with("model name")) return std::string(trim(line.substr(line.find(':') + 1)));
  }
  return "unknown";
}

Row measure(const Workload& workload, const JobOptions& job, std::size_t runs) {
  workload.check(job);
  std::vector<double> seconds(runs);
  for (double& elapsed : seconds) {
    const auto start = std::chrono::steady_clock::now();
    workload.run(job);
    elapsed = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }
  std::ranges::sort(seconds);
  const double median = (seconds[(runs - 1) / 2] + seconds[runs / 2]) / 2;
  const double megabytes = static_cast<double>(workload.bytes()) / 1e6;
  return {"",
          "",
          job.threads,
          megabytes / median,
          megabytes / seconds.back(),
          megabytes / seconds.front(),
          static_cast<double>(workload.records()) / median};
}

std::string as_text(const Row& row) {
  return fmt::format("{:10}{:7}{:7}{:9.0f}{:>16}{:14.0f}\n", row.cipher, row.shape, row.threads,
                     row.median, fmt::format("{:.0f}-{:.0f}", row.slowest, row.fastest),
                     row.records_per_second);
}

std::string as_json(const std::vector<Row>& rows, std::string_view simd) {
  Buffer json;
  json.append("{\"version\":");
  append_json_string(json, kVersion);
  append_json_member(json, "compiler", kCompiler);
  append_json_member(json, "cpu", cpu_name());
  append_json_member(json, "simd", simd);
  for (std::string_view before = ",\"results\":["; const Row& row : rows) {
    json.append(fmt::format(
        R"({}{{"cipher":"{}","shape":"{}","threads":{},"mb_per_s":{:.1f},"min_mb_per_s":{:.1f},)"
        R"("max_mb_per_s":{:.1f},"records_per_s":{:.0f}}})",
        std::exchange(before, ","), row.cipher, row.shape, row.threads, row.median, row.slowest,
        row.fastest, row.records_per_second));
  }
  json.append("]}\n");
  return std::string(json.view());
}

/// The ciphers to measure, each with a key if it has no documents. Throws `Failure` for a bad one.
std::vector<CipherOptions> chosen_ciphers(const Arguments& arguments) {
  std::vector<std::string> names = arguments.bench.ciphers;
  if (names.empty()) {
    for (const Cipher* cipher : ciphers()) names.emplace_back(cipher->name);
  }
  std::vector<CipherOptions> chosen;
  for (const std::string& name : names) {
    chosen.push_back(with_example_key({std::string(find_cipher(name).name), arguments.cipher.key}));
    choose_decoder(chosen.back(), *arguments.job.kernels);
  }
  return chosen;
}

}  // namespace

int bench(const Arguments& arguments, Console& /*console*/) {
  const BenchOptions& options = arguments.bench;
  const std::vector<CipherOptions> chosen = chosen_ciphers(arguments);
  JobOptions job{.chunk_size = arguments.job.chunk_size, .kernels = arguments.job.kernels};
  std::set thread_counts{arguments.job.threads};
  if (arguments.threads == 0) thread_counts.insert(1);
  const bool json = arguments.job.results.layout == Layout::json;
  if (!json) {
    print(fmt::format(
        "untwist {}, {}, {}, SIMD {}\n{} in memory, median of "
        "{}\n\n{:10}{:7}{:>7}{:>9}{:>16}{:>14}\n",
        kVersion, kCompiler, cpu_name(), job.kernels->name, counted(options.size, "byte"),
        counted(options.runs, "run"), "cipher", "shape", "threads", "MB/s", "spread", "records/s"));
  }

  std::vector<Row> rows;
  for (const Shape shape : {Shape::long_lines, Shape::short_lines}) {
    if (options.shape.value_or(shape) != shape) continue;
    const CorpusOptions corpus{.size = options.size, .shape = shape};
    const auto add_rows = [&](std::string_view name, const Workload& workload) {
      for (const std::size_t count : thread_counts) {
        job.threads = count;
        Row& row = rows.emplace_back(measure(workload, job, options.runs));
        row.cipher = name;
        row.shape = name_of(shape);
        if (!json) print(as_text(row));
      }
    };
    add_rows("copy", Workload::copy(corpus));
    for (const CipherOptions& cipher : chosen) add_rows(cipher.cipher, Workload(cipher, corpus));
  }
  if (json) print(as_json(rows, job.kernels->name));
  return 0;
}

}  // namespace untwist::cli
