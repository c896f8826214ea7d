// The stage that groups lines into records.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "stages/split/batch.hpp"
#include "stages/split/lines.hpp"

namespace untwist {

/// Whether a decoder needs more of its input. The states after `ended` ignore all further lines.
enum class InputState : std::uint8_t {
  reading,
  ended,          ///< The contest input is complete, and no text has followed it yet.
  trailing_text,  ///< Text after the end of the contest input was reported. The rest is ignored.
  aborted,        ///< No more input is needed, for example after an invalid header.
};

/// The parser for one input format, with its current state. It only fills batches, and does not
/// decode or write anything.
class Framer {
 public:
  virtual ~Framer() = default;

  /// Consumes lines from the start of `lines` while `batch` is open, and returns their number.
  std::size_t fill(const Lines& lines, Batch& batch) {
    std::size_t done = 0;
    while (done < lines.size() && batch.is_open()) done += take(lines.from(done), batch);
    return done;
  }

  /// Called before the lines given so far become invalid. The framer must copy any that belong to
  /// an unfinished record.
  virtual void keep_unfinished() {}
  /// Whether a record is unfinished, so that a new framer would misread the next lines. Only the
  /// framers returned by `Selector::framer` need to implement this.
  virtual bool is_within_record() const { return false; }

  /// Called when the input has ended, after line `last_line`.
  virtual void finish(std::uint64_t /*last_line*/, Batch& /*batch*/) {}

  // See the functions of the same names in `Decoder`.
  virtual bool needs_each_line() const { return true; }
  virtual std::uint64_t tally(const LineRange& /*range*/) const { return 0; }
  virtual std::unique_ptr<Framer> split(const LineRange& range, std::uint64_t tally) = 0;
  virtual InputState state() const { return InputState::reading; }

 private:
  /// Consumes some lines into `batch`, which is open, and returns their number. It may return 0 if
  /// it completes a pending record instead.
  virtual std::size_t take(const Lines& lines, Batch& batch) = 0;
};

/// Every line is a record.
class LineFramer final : public Framer {
 public:
  bool needs_each_line() const override { return false; }
  std::unique_ptr<Framer> split(const LineRange& /*range*/, std::uint64_t /*tally*/) override {
    return std::make_unique<LineFramer>();
  }

 private:
  std::size_t take(const Lines& lines, Batch& batch) override {
    return batch.add_run(lines, [](std::size_t, std::string_view, Message&) { return true; });
  }
};

}  // namespace untwist
