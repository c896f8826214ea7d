// The interface through which the pipeline applies a cipher to one input format.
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

/// How long to wait for more input. An empty value means that there is no timeout.
using ReadTimeout = std::optional<std::chrono::milliseconds>;

/// Tells a decoder why no further line is available.
struct InputGap {
  enum class Cause : std::uint8_t {
    block_ended,  ///< The next block is about to be read.
    timed_out,    ///< A live input sent nothing within the timeout that the decoder asked for.
    failed,       ///< Reading has failed, so any withheld results must be written now.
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
/// A decoder is a sequential state machine, and calling only `decode` and `finish` gives correct
/// results. `tally` and `split` exist so that several threads can share the work.
class Decoder {
 public:
  virtual ~Decoder() = default;

  /// Decodes the next lines.
  virtual void decode(const LineRange& range, Results& results) = 0;
  /// Called whenever no further line is available but the input has not ended. A decoder needs to
  /// override it only if it buffers lines or consumes a long line in pieces.
  virtual GapReply on_gap(const InputGap& /*gap*/, Results& /*results*/) { return {}; }
  /// Called at the end of the input. `last_line` is the number of the last line.
  virtual void finish(std::uint64_t /*last_line*/, Results& /*results*/) {}
  virtual InputState state() const { return InputState::reading; }

  // `needs_each_line` and `tally` may be called on any thread at any time. They may read the
  // decoder's settings, but not state that depends on its position in the input.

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

/// Returns at least the first `size` bytes of an input, or all of them if there are fewer.
using PeekBytes = std::function<std::string_view(std::size_t size)>;

/// Creates a decoder for each input, and specifies the form of the lines that the decoders expect.
struct DecoderFactory {
  /// `executor` must outlive the decoder.
  std::function<std::unique_ptr<Decoder>(const Executor& executor)> make;
  std::vector<KeyWarning> warnings{};
  bool listing = false;  ///< See `Results::listing`.
  LineForm line_form = LineForm::normalized;
  /// The recipe that the decoders run. It is null if they search for a recipe or use random keys.
  std::shared_ptr<const Recipe> recipe{};
  Direction direction = Direction::decode;
  /// If set, this is called first for an input that needs no conversion. It may return a decoder
  /// that takes the input in `LineForm::bytes`, in place of the one from `make`.
  std::function<std::unique_ptr<Decoder>(const PeekBytes&, const Executor&)> make_for_binary{};
};

}  // namespace untwist
