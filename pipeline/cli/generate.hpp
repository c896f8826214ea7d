// The manual page and shell completions, made from the option definitions so that they cannot
// drift.
#pragma once

#include <string>
#include <string_view>

namespace untwist::cli {

/// `kind` is man, bash, zsh or fish. Throws `Failure` for any other.
std::string generate(std::string_view kind);

}  // namespace untwist::cli
