// An input and its expected output, for timing the whole pipeline.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "pipeline/corpus/corpus.hpp"
#include "pipeline/job/job_options.hpp"
#include "pipeline/job/reporter.hpp"
#include "stages/system/descriptor.hpp"

namespace untwist {

/// Returns `options` with the cipher's example key, if the cipher needs a key, none was given, and
/// it has no contest format that would supply one.
CipherOptions with_example_key(CipherOptions options);

class Workload {
 public:
  using MakeDecoders = std::function<DecoderFactory(const Kernels&)>;
  static MakeDecoders decoding(const CipherOptions& cipher);
  /// Sends text through every stage, but does not change it.
  static DecoderFactory copying(const Kernels& kernels);

  /// These constructors create an in-memory file, which is read like a file in the page cache.
  Workload(const Texts& texts, MakeDecoders decoders);
  Workload(const CipherOptions& cipher, const CorpusOptions& corpus);
  /// Returns a workload that copies plaintext. `corpus.size` must be set.
  static Workload copy(const CorpusOptions& corpus);

  /// Creates a workload from files and directories. The expected output comes from a
  /// single-threaded run with the non-SIMD kernels, whose diagnostics go to `report`. Throws
  /// `Failure` for an input that cannot be read more than once.
  Workload(std::vector<Operand> operands, MakeDecoders decoders, const DiagnosticHandler& report);

  /// Runs the job once, and throws `Failure` unless it produces the expected output.
  void check(const JobOptions& job) const;
  /// Runs the job once, discarding the results.
  void run(const JobOptions& job) const;

  const std::string& path() const { return operands_.front().word; }
  /// The size of the input text after any decompression.
  std::uint64_t bytes() const { return totals_.text_bytes; }
  std::uint64_t records() const { return answer_.lines; }
  /// The highest severity of any diagnostic for the input.
  Severity worst() const { return totals_.worst; }

 private:
  /// A fixed-size summary of a text, used to compare outputs without storing them.
  struct Digest {
    void add(std::string_view text);
    friend bool operator==(const Digest&, const Digest&) = default;

    std::uint64_t lines = 0;
    std::uint64_t crc = 0;
  };

  Totals run_into(
      JobOptions job, std::function<void(std::string_view)> take,
      const DiagnosticHandler& report = [](std::string_view, const InputDiagnostic&) {}) const;

  Descriptor memory_;
  std::vector<Operand> operands_;
  MakeDecoders decoders_;
  Totals totals_;
  Digest answer_;
};

}  // namespace untwist
