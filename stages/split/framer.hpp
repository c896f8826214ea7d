// The first step: finds the records among the lines.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "stages/split/batch.hpp"
#include "stages/split/lines.hpp"

namespace untwist {

/// How far an input's text is still wanted.
enum class InputState : std::uint8_t {
  reading,
  ended,    ///< The document is complete, and nothing has followed it yet.
  overrun,  ///< Text after the document's end was reported; the rest is ignored.
  over,     ///< No more input is wanted, as after an unusable header.
};

/// A grammar, and a place in it. It only fills batches: it decodes nothing and writes nothing.
class Framer {
 public:
  virtual ~Framer() = default;

  /// Reads lines from the start of `lines` while `batch` is open, and returns how many.
  std::size_t fill(const Lines& lines, Batch& batch) {
    std::size_t done = 0;
    while (done < lines.size() && batch.is_open()) done += take(lines.from(done), batch);
    return done;
  }

  /// The lines so far are about to go away, so any of an unfinished record must be copied.
  virtual void keep_unfinished() {}
  /// Whether its lines so far have left a record unfinished, where a fresh framer would misread the
  /// next ones. Only a selector's own framer has to say.
  virtual bool is_within_record() const { return false; }

  /// The input has ended, after line `last_line`.
  virtual void finish(std::uint64_t /*last_line*/, Batch& /*batch*/) {}

  // These four are as `Decoder`'s.
  virtual bool needs_each_line() const { return true; }
  virtual std::uint64_t tally(const LineRange& /*range*/) const { return 0; }
  virtual std::unique_ptr<Framer> split(const LineRange& range, std::uint64_t tally) = 0;
  virtual InputState state() const { return InputState::reading; }

 private:
  /// Reads lines into an open batch, or closes a record, and returns how many it has read.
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
