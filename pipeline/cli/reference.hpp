// The manual page and shell completions, made from the option definitions so that they cannot
// drift.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace untwist::cli {

struct OptionInfo {
  std::string letter;  ///< Empty if it has no short form.
  std::string name;    ///< Without the dashes.
  std::string value;   ///< Such as FILE, or choices with | between. Empty for a flag.
  std::string description;
};

struct CommandInfo {
  std::string name;
  std::string description;
  std::string operands;
  std::vector<OptionInfo> options;
  std::string notes;  ///< Examples and the like; indented lines are to be shown as they are.
};

using Commands = std::span<const CommandInfo>;

std::string manual_page(const CommandInfo& program, Commands commands);
std::string bash_completions(const CommandInfo& program, Commands commands);
std::string zsh_completions(const CommandInfo& program, Commands commands);
std::string fish_completions(const CommandInfo& program, Commands commands);

}  // namespace untwist::cli
