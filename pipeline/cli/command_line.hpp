// Parses the command line with CLI11, and runs the subcommand.
#pragma once

#include <span>

#include "pipeline/cli/console.hpp"

namespace untwist::cli {

/// Parses the arguments after the program's name and does what they say. Returns the exit status.
int run_command_line(std::span<const char* const> words, Console& console);

}  // namespace untwist::cli
