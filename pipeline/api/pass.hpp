// Takes a text that is at hand through all the stages, as the command would a file.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "stages/decode/decoder.hpp"
#include "untwist/untwist.hpp"

namespace untwist::api {

struct Outcome {
  std::string text;  ///< Its last line gets an end only if the input's has one.
  std::vector<InputDiagnostic> diagnostics;
  MatchStats match_stats;
  std::shared_ptr<const CrackResult> cracked;

  /// Throws `Failure` with the first note that is as grave as `least`.
  void refuse_from(Severity least) const;
};

/// Any number of threads may use it at once.
struct Pass {
  const Options* options;
  ResultOptions results;
  std::size_t at_once = 1;  ///< How many texts share the threads.
  Executor executor{.stop = options->stop};

  /// A short text stays on the calling thread, and a long one becomes a job.
  Outcome operator()(std::string_view text, const DecoderFactory& decoders) const;
};

}  // namespace untwist::api
