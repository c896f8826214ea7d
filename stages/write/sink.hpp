// Where results go.
#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "stages/diagnostic.hpp"

namespace untwist {

/// Each function throws `Failure` for a failed write, or `OutputClosed`.
class Sink {
 public:
  /// A sink that is destroyed without `close` publishes nothing.
  virtual ~Sink() = default;

  /// Takes the next bytes, which it may hold back until `flush`.
  virtual void write(std::string_view bytes) = 0;
  /// Says that the last line has no ending, and needs one if more is written.
  virtual void leave_line_open() {}
  virtual void flush() {}

  /// The output is complete. A sink that judges its output may have something to say of it.
  virtual std::optional<InputDiagnostic> close() {
    flush();
    return std::nullopt;
  }
};

/// Hands the results to a function.
class FunctionSink final : public Sink {
 public:
  explicit FunctionSink(std::function<void(std::string_view)> take) : take_(std::move(take)) {}
  void write(std::string_view lines) override { take_(lines); }

 private:
  std::function<void(std::string_view)> take_;
};

}  // namespace untwist
