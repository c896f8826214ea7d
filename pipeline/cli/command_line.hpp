// The definition of every subcommand and option. Help, manual and completions all come from it.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "pipeline/cli/commands.hpp"

namespace untwist::cli {

struct OptionInfo {
  std::string letter;  ///< Empty if it has no short form.
  std::string name;    ///< Without the dashes.
  std::string value;   ///< Such as FILE, or choices parted by |. Empty for a flag.
  std::string description;
};

struct CommandInfo {
  std::string name;
  std::string description;
  std::string operands;
  std::vector<OptionInfo> options;
  std::string notes;  ///< Examples and the like; indented lines are to be shown as they are.
};

/// The program itself, and then each subcommand.
std::vector<CommandInfo> describe_commands();

/// Parses the arguments after the program's name and does what they say. Returns the exit status.
int run_command_line(std::span<const char* const> words, Console& console);

}  // namespace untwist::cli
