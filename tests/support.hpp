// Runs a job on a string under a chosen strategy, and collects everything that a user would see.
#pragma once

#include <fmt/format.h>
#include <sys/mman.h>

#include <algorithm>
#include <ostream>
#include <string>
#include <vector>

#include "pipeline/job/decode_command.hpp"
#include "pipeline/job/flags.hpp"
#include "pipeline/job/job.hpp"
#include "stages/decode/choose.hpp"
#include "stages/read/file_source.hpp"

namespace untwist::test {

/// The execution settings, none of which may affect the outcome.
struct Strategy {
  std::size_t threads = 1;
  std::size_t chunk_size = JobOptions::kDefaultChunkSize;
  const Kernels* kernels = &plain_kernels;
  /// The input is a stream that returns this many bytes per read, or a regular file if this is 0.
  std::size_t read_size = 0;
};

inline std::vector<Strategy> strategies() {
  std::vector<Strategy> all;
  for (const Kernels* kernels : available_kernels()) all.push_back({2, 1 << 16, kernels});
  const Kernels* best = &best_kernels();
  for (const std::size_t size : {1, 2, 3, 7, 64}) {
    all.push_back({1 + size % 8, size, best});
    all.push_back({1 + size % 3, 32, best, size});
  }
  all.push_back({8, 5, best, 5});
  return all;
}

struct Outcome {
  std::string output;
  std::string diagnostics{};  ///< One diagnostic per line, as `LINE: text`.
  int status = 0;

  friend bool operator==(const Outcome&, const Outcome&) = default;
  friend std::ostream& operator<<(std::ostream& out, const Outcome& outcome) {
    return out << outcome.output << "--\n" << outcome.diagnostics << "status " << outcome.status;
  }
};

class Trickle final : public Source {
 public:
  Trickle(std::string_view bytes, std::size_t read_size) : bytes_(bytes), read_size_(read_size) {}
  std::size_t read(std::span<char> out) override {
    const std::size_t count = bytes_.copy(out.data(), std::min(out.size(), read_size_));
    bytes_.remove_prefix(count);
    return count;
  }

 private:
  std::string_view bytes_;
  std::size_t read_size_;
};

inline Outcome run(const DecoderFactory& decoders, std::string_view bytes, const Strategy& strategy,
                   JobOptions job = {}) {
  const auto open = [&](const Stop& stop) -> std::unique_ptr<Source> {
    if (strategy.read_size > 0) return std::make_unique<Trickle>(bytes, strategy.read_size);
    Descriptor file(memfd_create("input", 0));
    if (pwrite(file.get(), bytes.data(), bytes.size(), 0) != std::ssize(bytes)) std::abort();
    return std::make_unique<FileSource>(std::move(file), stop);
  };
  Outcome outcome;
  job.input = Input{.name = "in",
                    .kind = strategy.read_size > 0 ? Input::Kind::live : Input::Kind::file,
                    .open = open};
  job.output.sink =
      std::make_shared<FunctionSink>([&](std::string_view lines) { outcome.output += lines; });
  job.threads = strategy.threads;
  job.chunk_size = strategy.chunk_size;
  job.kernels = strategy.kernels;
  const auto report = [&](std::string_view /*input*/, const InputDiagnostic& diagnostic) {
    outcome.diagnostics += fmt::format("{}: {}\n", diagnostic.line, with_flags(diagnostic.text));
  };
  const auto on_cracked = [&, text = job.text](const Input& input, const CrackResult& result) {
    report("", {Severity::info, 0, decode_command(result, input, text)});
  };
  outcome.status = exit_status(Job(std::move(job), decoders, report, on_cracked).run().worst);
  return outcome;
}

inline Outcome run(const CipherOptions& cipher, std::string_view bytes,
                   const Strategy& strategy = {}, JobOptions job = {}) {
  return run(choose_decoder(cipher, *strategy.kernels), bytes, strategy, std::move(job));
}

}  // namespace untwist::test
