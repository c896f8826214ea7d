// `untwist bench`.

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <set>

#include "core/error.hpp"
#include "core/text/text.hpp"
#include "pipeline/cli/commands.hpp"
#include "pipeline/cli/version.hpp"
#include "pipeline/corpus/workload.hpp"
#include "stages/format/json.hpp"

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
  return fmt::format("{:12} {:7}{:7}{:9.0f}{:>16}{:14.0f}\n", row.cipher, row.shape, row.threads,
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

/// Measures workloads at each thread count. It prints each row as soon as it is measured, or all
/// rows as JSON at the end.
class Table {
 public:
  Table(const Arguments& arguments, std::string_view subject)
      : job_{.chunk_size = arguments.job.chunk_size, .kernels = arguments.job.kernels},
        thread_counts_{arguments.job.threads},
        runs_(arguments.bench.runs),
        json_(arguments.job.results.layout == Layout::json) {
    if (arguments.threads == 0) thread_counts_.insert(1);
    if (json_) return;
    print(fmt::format("untwist {}, {}, {}, SIMD {}\n{}, median of {}\n\n", kVersion, kCompiler,
                      cpu_name(), job_.kernels->name, subject, counted(runs_, "run")));
    print(fmt::format("{:13}{:7}{:>7}{:>9}{:>16}{:>14}\n", "cipher", "shape", "threads", "MB/s",
                      "spread", "records/s"));
  }

  void add(std::string_view cipher, std::string_view shape, const Workload& workload) {
    for (const std::size_t count : thread_counts_) {
      job_.threads = count;
      Row& row = rows_.emplace_back(measure(workload, job_, runs_));
      row.cipher = cipher;
      row.shape = shape;
      if (!json_) print(as_text(row));
    }
  }

  void close() const {
    if (json_) print(as_json(rows_, job_.kernels->name));
  }

 private:
  JobOptions job_;
  std::set<std::size_t> thread_counts_;
  std::size_t runs_;
  bool json_;
  std::vector<Row> rows_;
};

/// Returns the ciphers to measure. Those without a contest format get an example key if they need
/// one. Throws `Failure` for an invalid cipher or key.
std::vector<CipherOptions> chosen_ciphers(const Arguments& arguments) {
  std::vector<std::string> names = arguments.bench.ciphers;
  if (names.empty()) {
    for (const Cipher* cipher : all_ciphers()) names.emplace_back(cipher->name);
  }
  std::vector<CipherOptions> chosen;
  for (const std::string& name : names) {
    chosen.push_back(with_example_key({std::string(find_cipher(name).name), arguments.cipher.key}));
    choose_decoder(chosen.back(), *arguments.job.kernels);
  }
  return chosen;
}

/// Returns a much smaller workload if the cipher is so slow that `corpus` would take many seconds.
Workload brief_workload(const CipherOptions& cipher, const CorpusOptions& corpus) {
  using namespace std::chrono;
  const auto start = steady_clock::now();
  Workload small(cipher, {.size = 256 << 10, .shape = corpus.shape});
  return steady_clock::now() - start > 50ms ? std::move(small) : Workload(cipher, corpus);
}

int bench_corpora(const Arguments& arguments) {
  if (arguments.cipher.step_count() > 1) throw Failure("--then needs --input");
  if (arguments.cipher.fields != FieldOptions())
    throw Failure("the options for fields need --input");
  const std::vector<CipherOptions> chosen = chosen_ciphers(arguments);
  // However many ciphers there are, the whole table should take well under half a minute.
  const std::uint64_t size = arguments.bench.size.value_or(chosen.size() > 10 ? 8 << 20 : 32 << 20);
  Table table(arguments,
              (arguments.bench.size ? "" : "up to ") + counted(size, "byte") + " in memory");
  for (const Shape shape : {Shape::long_lines, Shape::short_lines}) {
    if (arguments.bench.shape.value_or(shape) != shape) continue;
    const CorpusOptions corpus{.size = size, .shape = shape};
    table.add("copy", name_of(shape), Workload::copy(corpus));
    for (const CipherOptions& cipher : chosen) {
      table.add(cipher.cipher, name_of(shape),
                arguments.bench.size ? Workload(cipher, corpus) : brief_workload(cipher, corpus));
    }
  }
  table.close();
  return 0;
}

int bench_inputs(const Arguments& arguments, Console& console) {
  const BenchOptions& options = arguments.bench;
  if (options.ciphers.size() != 1)
    throw Failure("--input needs one cipher, as in 'untwist bench rot13 --input PATH'");
  if (options.size || options.shape)
    throw Failure("--size and --shape are for generated input, and do not go with --input");
  CipherOptions recipe = arguments.cipher;
  recipe.cipher = options.ciphers[0];
  std::string name(find_cipher(recipe.cipher).name);
  for (const StepOptions& step : recipe.then)
    name += fmt::format("+{}", find_cipher(step.cipher).name);
  const auto decoders = Workload::decoding(recipe);
  console.warn(decoders(plain_kernels).warnings);

  const Workload workload(options.inputs, decoders,
                          [&](std::string_view input, const InputDiagnostic& diagnostic) {
                            console.report(input, diagnostic);
                          });
  const int status = exit_status(workload.worst());
  if (workload.worst() == Severity::fatal) return status;
  if (workload.records() == 0) throw Failure("the input has no record to measure");

  Table table(arguments, counted(workload.bytes(), "byte") + " of input");
  table.add("copy", "input", {options.inputs, Workload::copying, [](auto&&...) {}});
  table.add(name, "input", workload);
  table.close();
  return status;
}

}  // namespace

int bench(const Arguments& arguments, Console& console) {
  if (arguments.bench.inputs.empty() && leaves_corpus_unchanged(arguments.cipher.key))
    throw Failure("bench generates English, whose letters the alphabet lacks; give an --input");
  return arguments.bench.inputs.empty() ? bench_corpora(arguments)
                                        : bench_inputs(arguments, console);
}

}  // namespace untwist::cli
