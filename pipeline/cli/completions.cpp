// Generates the completion scripts for bash, zsh and fish.

#include <fmt/core.h>

#include "core/recipe/registry.hpp"
#include "core/text/text.hpp"
#include "pipeline/cli/reference.hpp"

namespace untwist::cli {
namespace {

std::string all_cipher_names() {
  std::string names;
  for (const Cipher* cipher : all_ciphers()) names += fmt::format(" {}", cipher->name);
  return std::string(trim(names));
}

/// Returns the completions for an option's value, separated by spaces.
std::string choices(const OptionInfo& option) {
  if (option.value == "TARGET") return "auto scalar sse4 avx2 avx512 neon";
  if (option.value == "CIPHER") return all_cipher_names();
  if (option.value.find('|') == std::string::npos) return "";
  return replaced(replaced(option.value, "|N", ""), "|", " ");
}

bool takes_path(const OptionInfo& option) {
  return option.value == "FILE" || option.value == "DIR" || option.value == "PATH";
}
bool takes_paths(const CommandInfo& command) { return command.operands.ends_with("[PATH...]"); }

std::string cipher_names(const CommandInfo& command) {
  if (command.operands.find("CIPHER") == std::string::npos) return "";
  return (command.name == "crack" ? "auto " : "") + all_cipher_names();
}

std::string bash_case(const CommandInfo& command, std::string_view pattern,
                      std::string_view first) {
  std::string flags;
  std::string values;
  std::string valued;
  for (const OptionInfo& option : command.options) {
    flags += " --" + option.name;
    if (option.value.empty()) continue;
    const std::string names =
        (option.letter.empty() ? "" : "-" + option.letter + "|") + "--" + option.name;
    valued += '|' + names;
    values += fmt::format("        {}) {} ;;\n", names,
                          takes_path(option) ? "return" : "words='" + choices(option) + "'");
  }
  std::string operand = fmt::format("else words='{}'", first);
  if (takes_paths(command)) {
    operand = first.empty()
                  ? "else return"
                  : fmt::format("elif _untwist_lacks_operand '{}|'; then words='{}'; else return",
                                valued, first);
  }
  return fmt::format(
      R"(    {})
      case $previous in
{}        *) if [[ $current == -* ]]; then words='{}'; {}; fi ;;
      esac ;;
)",
      pattern, values, trim(flags), operand);
}

std::string zsh_options(const CommandInfo& command) {
  std::string specs;
  for (const OptionInfo& option : command.options) {
    const std::string about =
        replaced(replaced(replaced(option.description, "[", "\\["), "]", "\\]"), "'", "'\\''");
    std::string action = choices(option).empty() ? " " : "(" + choices(option) + ")";
    if (takes_path(option)) action = "_files";
    // A trailing + or = tells zsh that the value may be in the same argument as the option.
    const bool valued = !option.value.empty();
    std::string names = "--" + option.name + (valued ? "=" : "");
    if (!option.letter.empty())
      names = fmt::format("{{-{}{},{}}}", option.letter, valued ? "+" : "", names);
    specs += fmt::format(" \\\n      '*'{}'[{}]{}'", names, about,
                         option.value.empty() ? "" : ":value:" + action);
  }
  return specs;
}

std::string fish_quoted(const std::string& text) {
  return "'" + replaced(replaced(text, "\\", "\\\\"), "'", "\\'") + "'";
}

std::string fish_options(const CommandInfo& command, const std::string& start) {
  std::string script;
  for (const OptionInfo& option : command.options) {
    script += fmt::format("{} -l {} -d {}", start, option.name, fish_quoted(option.description));
    if (!option.letter.empty()) script += " -s " + option.letter;
    if (!option.value.empty())
      script += takes_path(option) ? " -r -F" : " -x -a '" + choices(option) + "'";
    script += '\n';
  }
  return script;
}

}  // namespace

std::string bash_completions(const CommandInfo& program, Commands commands) {
  std::string names;
  std::string cases;
  for (const CommandInfo& command : commands) {
    names += " " + command.name;
    cases += bash_case(command, command.name, cipher_names(command));
  }
  return fmt::format(
      R"(# Whether all words so far are options and their values. $1 lists those that take one.
# Bash splits a word at = and : and hands those on as words of their own.
_untwist_lacks_operand() {{
  local word is_value=
  for word in "${{COMP_WORDS[@]:2:COMP_CWORD-2}}"; do
    if [[ $word == [=:] || ! $is_value && $1 == *"|$word|"* ]]; then is_value=1
    elif [[ $is_value || $word == -* ]]; then is_value=
    else return 1
    fi
  done
}}

_untwist() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}} words
  COMPREPLY=()
  case ${{COMP_WORDS[1]}} in
{}{}  esac
  compopt +o default 2>/dev/null
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}}
complete -o default -F _untwist untwist
)",
      cases, bash_case(program, "*", trim(names)));
}

std::string zsh_completions(const CommandInfo& program, Commands commands) {
  std::string names;
  std::string cases;
  for (const CommandInfo& command : commands) {
    names += " " + command.name;
    const std::string list = cipher_names(command);
    cases += fmt::format("  {})\n    shift words; ((CURRENT--))\n    _arguments -S{}{}{} ;;\n",
                         command.name, zsh_options(command),
                         list.empty() ? "" : " '1:cipher:(" + list + ")'",
                         takes_paths(command) ? " '*:path:_files'" : "");
  }
  return fmt::format(
      "#compdef untwist\ncase $words[2] in\n{}  *)\n    _arguments{} '1:command:({})' ;;\nesac\n",
      cases, zsh_options(program), trim(names));
}

std::string fish_completions(const CommandInfo& program, Commands commands) {
  const std::string at_top = "complete -c untwist -n __fish_use_subcommand";
  std::string script = fish_options(program, at_top);
  for (const CommandInfo& command : commands) {
    const std::string within =
        "complete -c untwist -n '__fish_seen_subcommand_from " + command.name;
    script +=
        fmt::format("{} -f -a {} -d {}\n", at_top, command.name, fish_quoted(command.description));
    if (!takes_paths(command) || !cipher_names(command).empty())
      script += fmt::format("{0}; and not __fish_seen_subcommand_from {1}' -f -a '{1}'\n", within,
                            cipher_names(command));
    script += fish_options(command, within + "'");
  }
  return script;
}

}  // namespace untwist::cli
