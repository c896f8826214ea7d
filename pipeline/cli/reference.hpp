// The manual page, the shell completions and a list of the options for other programs. They are
// generated from the option definitions, so they cannot get out of date.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace untwist::cli {

struct OptionInfo {
  std::string letter;  ///< The short form, or empty if there is none.
  std::string name;    ///< The long form, without the leading dashes.
  std::string value;   ///< A placeholder such as FILE, or choices separated by |. Empty for a flag.
  std::string description;
  std::string group;  ///< The heading under which `--help` lists it.
};

struct CommandInfo {
  std::string name;
  std::string description;
  std::string operands;
  std::vector<OptionInfo> options;
  std::string notes;  ///< Examples and other notes. Indented lines are shown verbatim.
};

using Commands = std::span<const CommandInfo>;

std::string manual_page(const CommandInfo& program, Commands commands);
std::string options_as_json(Commands commands);
std::string bash_completions(const CommandInfo& program, Commands commands);
std::string zsh_completions(const CommandInfo& program, Commands commands);
std::string fish_completions(const CommandInfo& program, Commands commands);

}  // namespace untwist::cli
