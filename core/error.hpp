// The exceptions that propagate between the layers of the program.
#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace untwist {

/// An error that the user can fix, in a key, an option, an input or an output. Its message is shown
/// to the user, and states the cause and what would be valid.
class Failure : public std::runtime_error {
 public:
  template <typename... Args>
  explicit Failure(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// Thrown from a blocking wait or a search when the run is cancelled.
struct Stopped : std::exception {};

}  // namespace untwist
