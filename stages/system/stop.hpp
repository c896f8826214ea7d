// Cancellation of a run, and blocking waits that return when the run is cancelled.
#pragma once

#include <atomic>
#include <exception>
#include <stop_token>

#include "core/error.hpp"
#include "stages/system/descriptor.hpp"

namespace untwist {

/// Thrown when nobody reads the output any more.
struct OutputClosed : std::exception {
  const char* what() const noexcept override { return "the output pipe is closed"; }
};

class Stop {
 public:
  Stop();

  /// Requests that no more input be read. `request`, `requested`, `token`, `interrupt` and
  /// `interrupted` are thread-safe.
  void request();
  bool requested() const { return source_.stop_requested(); }
  /// A standard stop token, for code that cannot depend on this class.
  std::stop_token token() const { return source_.get_token(); }

  /// Like `request`, but also makes a write that has to wait stop at the end of its current line.
  void interrupt();
  bool interrupted() const { return interrupted_; }

  /// Makes `wait_readable` notice when the reader of the pipe or socket `fd` goes away.
  void watch_output(int fd) { output_ = fd; }

  /// Returns true once `fd` can be read, or false after `timeout_ms`. Throws `Stopped` or
  /// `OutputClosed`.
  bool wait_readable(int fd, int timeout_ms = -1) const;

  /// Returns once `fd` can be written, or when the stop is first requested.
  void wait_writable(int fd) const;

 private:
  Descriptor event_;
  int output_ = -1;
  std::stop_source source_;
  std::atomic<bool> interrupted_ = false;
};

}  // namespace untwist
