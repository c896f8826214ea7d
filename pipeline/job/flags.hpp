// Spells options as command-line flags, which is how both the command and the library name them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/option_ref.hpp"

namespace untwist {

/// Returns `--name` or `--name value`, quoted so that it can be pasted into bash or zsh.
std::string as_flag(std::string_view name, std::optional<std::string_view> value = {});

/// Returns `message` with its option references spelled as flags.
inline std::string with_flags(std::string_view message) { return spell_options(message, as_flag); }

/// Returns `text` quoted as one word for bash or zsh. The result has no control characters.
std::string shell_word(std::string_view text);

}  // namespace untwist
