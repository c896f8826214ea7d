// A decoder that looks at the start of its input before it chooses how to decode the rest.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "stages/decode/decoder.hpp"
#include "stages/split/held_lines.hpp"

namespace untwist {

/// Once a decoder has been chosen, this class only forwards calls to it.
class DeferringDecoder : public Decoder {
 public:
  void decode(const LineRange& range, Results& results) override;
  GapReply on_gap(const InputGap& gap, Results& results) override;
  void finish(std::uint64_t last_line, Results& results) override;
  bool needs_each_line() const final;
  Tally tally(const LineRange& range) const final;
  std::unique_ptr<Decoder> split(const LineRange& range, const Tally& tally) override;
  InputState state() const final;

 protected:
  /// Passes the buffered lines to `decoder`, and forwards all later lines to it.
  void choose(std::unique_ptr<Decoder> decoder, Results& results);

  HeldLines held_;

 private:
  // The next three functions are called only until a decoder has been chosen.

  /// Inspects `lines` and returns how many of them were buffered or consumed. It must take all of
  /// them, unless it calls `choose`.
  virtual std::size_t look_at(const Lines& lines, Results& results) = 0;
  /// Handles a gap other than a failure, and returns the timeout for the next read.
  virtual ReadTimeout wait_to_choose(const InputGap& /*gap*/, Results& /*results*/) {
    return std::nullopt;
  }
  /// Called when no more lines will arrive. It must choose a decoder if any line is buffered.
  virtual void conclude(Results& results) = 0;

  std::unique_ptr<Decoder> chosen_;
  /// Tells the threads in `find_lines` that `chosen_` is set and will not change again.
  std::atomic<bool> ready_ = false;
};

}  // namespace untwist
