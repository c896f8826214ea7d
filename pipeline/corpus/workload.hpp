// An input with its right answer, for timing the whole pipeline.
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

/// `options` with the cipher's example key, if it needs a key and has no documents to hold one.
CipherOptions with_example_key(CipherOptions options);

class Workload {
 public:
  using MakeDecoders = std::function<DecoderFactory(const Kernels&)>;
  static MakeDecoders decoding(const CipherOptions& cipher);
  /// Sends text through every stage, but does not change it.
  static DecoderFactory copying(const Kernels& kernels);

  /// These make a file in memory, so it is read as a file in the page cache would be.
  Workload(const Texts& texts, MakeDecoders decoders);
  Workload(const CipherOptions& cipher, const CorpusOptions& corpus);
  /// Plain text, to be copied. It needs a size.
  static Workload copy(const CorpusOptions& corpus);

  /// Files and directories. Their answer is what the plain kernels give on one thread, and `report`
  /// hears that run's notes. Throws `Failure` for an input that could not be read again.
  Workload(std::vector<Operand> operands, MakeDecoders decoders, const Report& report);

  /// Runs the job once, and throws `Failure` unless it gives the answer.
  void check(const JobOptions& job) const;
  /// Runs the job once, discarding the results.
  void run(const JobOptions& job) const;

  const std::string& path() const { return operands_.front().word; }
  /// Of text, after any unpacking.
  std::uint64_t bytes() const { return totals_.text_bytes; }
  std::uint64_t records() const { return answer_.lines; }
  /// The gravest note on the input.
  Severity worst() const { return totals_.worst; }

 private:
  /// Stands for a text of any size.
  struct Digest {
    void add(std::string_view text);
    friend bool operator==(const Digest&, const Digest&) = default;

    std::uint64_t lines = 0;
    std::uint64_t crc = 0;
  };

  Totals run_into(
      JobOptions job, std::function<void(std::string_view)> take,
      const Report& report = [](std::string_view, const InputDiagnostic&) {}) const;

  Descriptor memory_;
  std::vector<Operand> operands_;
  MakeDecoders decoders_;
  Totals totals_;
  Digest answer_;
};

}  // namespace untwist
