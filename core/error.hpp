// The exceptions that cross layers.
#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace untwist {

/// A fault that a user can mend: in a key, an option, an input or an output.
/// Its message is a sentence for the user: the cause, and what would be valid.
class Failure : public std::runtime_error {
 public:
  template <typename... Args>
  explicit Failure(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// Thrown out of a wait or a search when the run is being stopped.
struct Stopped : std::exception {};

}  // namespace untwist
