// A corpus in memory with its right answer, for timing the whole pipeline.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "pipeline/corpus/corpus.hpp"
#include "pipeline/job_options.hpp"
#include "stages/io/descriptor.hpp"

namespace untwist {

/// `options` with the cipher's example key, if it needs a key and has no documents to hold one.
CipherOptions with_example_key(CipherOptions options);

/// The input is a file in memory, so it is read as a file in the page cache would be.
class Workload {
 public:
  using MakeDecoders = std::function<DecoderFactory(const Kernels&)>;

  Workload(Texts texts, MakeDecoders decoders);
  Workload(const CipherOptions& cipher, const CorpusOptions& corpus);
  /// Text that goes through every stage, but is copied rather than decoded. It needs a size.
  static Workload copy(const CorpusOptions& corpus);

  /// Runs the job once, and throws `Failure` unless it gives the answer.
  void check(JobOptions job) const;
  /// Runs the job once, discarding the results.
  void run(JobOptions job) const;

  std::string path() const;
  std::uint64_t bytes() const { return bytes_; }
  std::uint64_t records() const { return records_; }

 private:
  void run_into(JobOptions& job, std::function<void(std::string_view)> take) const;

  Descriptor file_;
  std::uint64_t bytes_;
  std::string answer_;
  std::uint64_t records_;
  MakeDecoders decoders_;
};

}  // namespace untwist
