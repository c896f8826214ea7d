// Writes to an open file, pipe or device as the results come.
#pragma once

#include <cstdint>
#include <string>

#include "core/text/buffer.hpp"
#include "stages/system/descriptor.hpp"
#include "stages/system/stop.hpp"
#include "stages/write/sink.hpp"

namespace untwist {

/// How many writes this process has made, which tells a slow reader from a stalled one.
std::uint64_t writes_so_far();

class Writer final : public Sink {
 public:
  /// `name` is for messages. Throws `Failure` with `errno` if `fd` is invalid.
  Writer(Descriptor fd, std::string name, Stop& stop);
  static Writer standard_output(Stop& stop);

  /// Small pieces are gathered into one system call.
  void write(std::string_view lines) override;
  void flush() override;
  std::optional<InputDiagnostic> close() override;

  /// Makes `close` wait until a file's content is on disk.
  void sync_on_close() { sync_ = true; }

  int fd() const { return fd_.get(); }
  /// Whether a process reads it, which may go away.
  bool has_reader() const { return has_reader_; }

  /// Throws the `Failure` that says `action` failed with `errno`.
  [[noreturn]] void fail(std::string_view action) const;

 private:
  void send(std::string_view lines);

  Descriptor fd_;
  std::string name_;
  Stop* stop_;
  bool has_reader_ = false;
  bool sync_ = false;
  bool cut_short_ = false;  ///< An interrupt has left lines out, so no later ones may follow.
  PipeGrowth growth_;
  Buffer gathered_;
};

}  // namespace untwist
