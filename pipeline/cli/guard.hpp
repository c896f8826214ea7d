// Hides from CLI11 the words that it would misread.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace untwist::cli {

/// Whether an option, as `-k` or `--key`, takes a value.
using TakesValue = std::function<bool(const std::string& flag)>;

/// The command line for CLI11, in which NULs guard some words. It has no `--` but as a value.
std::vector<std::string> guarded(std::span<const char* const> words, const TakesValue& takes_value);

std::string unguarded(std::string text);

}  // namespace untwist::cli
