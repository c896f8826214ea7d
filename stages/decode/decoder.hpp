// The interface between the pipeline and a cipher in one form of input.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "core/executor.hpp"
#include "stages/format/results.hpp"
#include "stages/split/framer.hpp"
#include "stages/split/lines.hpp"

namespace untwist {

/// How long to wait for more input, if not for ever.
using ReadTimeout = std::optional<std::chrono::milliseconds>;

/// A place in one input, and the knowledge of how to decode from there.
///
/// A decoder is a plain sequential state machine, and `decode` alone would give the right answer.
/// `tally` and `split` only let many threads share the work.
class Decoder {
 public:
  virtual ~Decoder() = default;

  /// Decodes the next lines.
  virtual void decode(const LineRange& range, Results& results) = 0;

  /// The next line has begun, and has `size` bytes or more. It may be long in coming.
  virtual void await_line(std::uint64_t /*size*/, Results& /*results*/) {}

  /// For one that holds lines back: if a live input gives nothing for this long, `pause` is called.
  virtual ReadTimeout timeout() const { return std::nullopt; }
  virtual void pause(Results& /*results*/) {}

  /// Whether line ends and byte-order marks are to reach it as they are, and a last line without an
  /// end is to get none. It is asked once.
  virtual bool keeps_layout() const { return false; }
  /// If so: the last line was given at its CR, so as not to wait, and an LF has come after all.
  virtual void finish_crlf(Results& results) { results.finish_crlf(); }

  /// The input has ended, after line `last_line`.
  virtual void finish(std::uint64_t /*last_line*/, Results& /*results*/) {}
  /// Instead of that: the input cannot be read any further, so results that were held back are due.
  virtual void break_off(Results& /*results*/) {}

  // These two run on any thread at any time, so they may look at settings but not at the place.

  /// False if plain output needs only the text of the lines, and not where each ends.
  virtual bool needs_each_line() const { return true; }
  /// Counts whatever `split` needs to know about `range`.
  virtual Tally tally(const LineRange& /*range*/) const { return {}; }

  /// Steps over the next lines cheaply, and returns a decoder that stands before them. Returns null
  /// if only decoding them can tell what they do to the state, as with a header.
  virtual std::unique_ptr<Decoder> split(const LineRange& range, const Tally& tally) = 0;

  virtual InputState state() const { return InputState::reading; }
};

inline InputDiagnostic diagnostic_for(const KeyWarning& warning) {
  return {Severity::warning, 0, warning.parameter->ref() + ": " + warning.text};
}

/// How to start decoding an input.
struct DecoderFactory {
  /// `executor` must outlive the decoder.
  std::function<std::unique_ptr<Decoder>(const Executor& executor)> make;
  std::vector<KeyWarning> warnings{};
  bool listing = false;  ///< As `Results` has it.
};

}  // namespace untwist
