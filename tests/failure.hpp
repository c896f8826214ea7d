// Captures the message of a `Failure`, as the command would show it.
#pragma once

#include <string>

#include "core/error.hpp"
#include "core/option_ref.hpp"

namespace untwist::test {

inline std::string with_plain_flags(std::string_view message) {
  return spell_options(message, [](std::string_view name, std::optional<std::string_view> value) {
    return fmt::format("--{}{}{}", name, value ? " " : "", value.value_or(""));
  });
}

template <typename Action>
std::string failure_of(Action action) try {
  action();
  return "nothing was thrown";
} catch (const Failure& failure) {
  return with_plain_flags(failure.what());
}

}  // namespace untwist::test
