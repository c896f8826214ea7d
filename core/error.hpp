// The one exception type for faults that a user can mend: keys, options, inputs and outputs.
#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace untwist {

/// Its message is a sentence for the user: the cause, and what would be valid.
class Failure : public std::runtime_error {
 public:
  template <typename... Args>
  explicit Failure(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

}  // namespace untwist
