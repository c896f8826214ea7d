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
#include "stages/split/text_options.hpp"

namespace untwist {

/// How long to wait for more input. No value means for ever.
using ReadTimeout = std::optional<std::chrono::milliseconds>;

/// Tells a decoder why no further line is available.
struct InputGap {
  enum class Cause : std::uint8_t {
    block_ended,  ///< The next block is about to be read.
    timed_out,    ///< A live input sent nothing within the timeout that the decoder asked for.
    failed,       ///< The input cannot be read any further, so withheld results are due now.
  };

  Cause cause;
  std::uint64_t line;        ///< The number of the next line.
  std::string_view partial;  ///< The part of that line that has arrived so far.
};

/// A decoder's reply to an `InputGap`.
struct GapReply {
  ReadTimeout timeout{};
  std::size_t consumed = 0;  ///< How many bytes of the partial line the decoder has taken.
};

/// Decodes one input from some position on.
///
/// A decoder is a sequential state machine, and `decode` and `finish` alone would give the right
/// answer. `tally` and `split` only let many threads share the work.
class Decoder {
 public:
  virtual ~Decoder() = default;

  /// Decodes the next lines.
  virtual void decode(const LineRange& range, Results& results) = 0;
  /// Is called whenever the lines run out before the input has ended. Only a decoder that holds
  /// lines back, or takes a long line in pieces, needs to override it.
  virtual GapReply on_gap(const InputGap& /*gap*/, Results& /*results*/) { return {}; }
  /// Is called when the input has ended, after line `last_line`.
  virtual void finish(std::uint64_t /*last_line*/, Results& /*results*/) {}
  virtual InputState state() const { return InputState::reading; }

  // `needs_each_line` and `tally` run on any thread at any time. They may read the decoder's
  // settings, but not its position.

  /// Returns false if plain output needs only the text of the lines, and not where each one ends.
  virtual bool needs_each_line() const { return true; }
  /// Counts whatever `split` needs to know about `range`.
  virtual Tally tally(const LineRange& /*range*/) const { return {}; }
  /// Advances this decoder past the next lines without decoding them, and returns a copy that can
  /// decode them on another thread. Returns null if only decoding the lines can tell how they
  /// change the state, as with a header.
  virtual std::unique_ptr<Decoder> split(const LineRange& /*range*/, const Tally& /*tally*/) {
    return nullptr;
  }
};

inline InputDiagnostic diagnostic_for(const KeyWarning& warning) {
  return {Severity::warning, 0, warning.parameter->ref() + ": " + warning.text};
}

/// Makes a decoder for each input, and says in what form those decoders need their lines.
struct DecoderFactory {
  /// `executor` must outlive the decoder.
  std::function<std::unique_ptr<Decoder>(const Executor& executor)> make;
  std::vector<KeyWarning> warnings{};
  bool listing = false;  ///< See `Results::listing`.
  LineForm line_form = LineForm::normalized;
  /// The recipe that the decoders run, unless they search for theirs or draw random keys.
  std::shared_ptr<const Recipe> recipe{};
};

}  // namespace untwist
