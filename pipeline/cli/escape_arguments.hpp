// Escapes the command-line arguments that CLI11 would misinterpret.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace untwist::cli {

/// Whether an option, written like `-k` or `--key`, takes a value.
using TakesValue = std::function<bool(const std::string& flag)>;

/// Returns the arguments to pass to CLI11, with NUL bytes added to those that it would
/// misinterpret. The `--` that ends the options is removed, so `--` remains only as a value.
std::vector<std::string> escape_arguments(std::span<const char* const> words,
                                          const TakesValue& takes_value);

std::string unescape_argument(std::string text);

}  // namespace untwist::cli
