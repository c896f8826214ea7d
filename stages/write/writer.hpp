// Writes results to an open file, pipe or device as they are produced.
#pragma once

#include <cstdint>
#include <string>

#include "core/text/buffer.hpp"
#include "stages/system/descriptor.hpp"
#include "stages/system/stop.hpp"
#include "stages/write/sink.hpp"

namespace untwist {

/// The number of writes that this process has made. Used to distinguish a slow reader of the output
/// from a stalled one.
std::uint64_t writes_so_far();

class Writer final : public Sink {
 public:
  /// `name` is used in error messages. If `fd` is invalid, throws a `Failure` describing `errno`.
  Writer(Descriptor fd, std::string name, Stop& stop);
  static Writer standard_output(Stop& stop);

  /// Small writes are buffered and combined into one system call.
  void write(std::string_view lines) override;
  void flush() override;
  std::optional<InputDiagnostic> close() override;

  /// Makes `close` wait until a file's content is on disk.
  void sync_on_close() { sync_ = true; }

  int fd() const { return fd_.get(); }
  /// Whether the output is a pipe or socket, whose reader may close it.
  bool has_reader() const { return has_reader_; }

  /// Throws a `Failure` that says that `action` failed, with the message for `errno`.
  [[noreturn]] void fail(std::string_view action) const;

 private:
  void send(std::string_view lines);

  Descriptor fd_;
  std::string name_;
  Stop* stop_;
  bool has_reader_ = false;
  bool sync_ = false;
  /// Set once an interrupt has dropped lines. No later lines may be written after that.
  bool cut_short_ = false;
  PipeGrowth growth_;
  Buffer buffer_;
};

}  // namespace untwist
