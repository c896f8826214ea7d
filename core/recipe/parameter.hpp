// The options that shape a key. Each cipher lists the parameters that it takes, and the command,
// its manual page and the libraries read those lists.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/option_ref.hpp"

namespace untwist {

/// Declares one key option. A parameter is identified by its address, so each is defined once,
/// next to the code that reads it.
struct Parameter {
  std::string_view name;
  std::string_view value;  ///< A placeholder for the value, or the choices separated by `|`.
  std::string_view help;
  char short_name = '\0';
  bool gives_key = false;  ///< Whether the option is one way to give the key itself.

  /// Returns a reference to this option, for use in a message.
  std::string ref(std::optional<std::string_view> given = {}) const {
    return option_ref(name, given);
  }
};

/// These parameters are shared by several ciphers, and the pipeline reads them too.
namespace parameter {

inline constexpr Parameter key{"key", "KEY", "The key; 'untwist ciphers' shows its form", 'k',
                               true};
inline constexpr Parameter key_field{"key-field", "F", "The field that holds each record's key"};
inline constexpr Parameter alphabet{"alphabet", "CHARS",
                                    "Characters, [:digit:] or keyed:WORD [a to z]"};
inline constexpr Parameter unit{"unit", "line|paragraph|file",
                                "How much input forms one message [line]"};
inline constexpr Parameter lang{"lang", "en|de|fr|es|it|ru",
                                "Plaintext language; ru also sets the alphabet"};
inline constexpr Parameter model{"model", "FILE", "A language model from 'untwist train'"};

}  // namespace parameter
}  // namespace untwist
