// The interface for destinations of output.
#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "stages/diagnostic.hpp"

namespace untwist {

/// Each function may throw `Failure` if a write fails, or `OutputClosed`.
class Sink {
 public:
  /// A sink that is destroyed without `close` publishes nothing.
  virtual ~Sink() = default;

  /// Writes the next bytes. The sink may buffer them until `flush`.
  virtual void write(std::string_view bytes) = 0;
  /// Tells the sink that the last line has no line ending, and needs one if more is written.
  virtual void leave_line_open() {}
  virtual void flush() {}
  /// Tells the sink that its input had errors, so that its output must not count as done.
  virtual void mark_faulty() {}

  /// Completes the output. A sink that checks its output may return a diagnostic about it.
  virtual std::optional<InputDiagnostic> close() {
    flush();
    return std::nullopt;
  }
};

/// Passes the results to a callback.
class FunctionSink final : public Sink {
 public:
  explicit FunctionSink(std::function<void(std::string_view)> take) : take_(std::move(take)) {}
  void write(std::string_view lines) override { take_(lines); }

 private:
  std::function<void(std::string_view)> take_;
};

}  // namespace untwist
