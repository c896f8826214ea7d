#include "pipeline/cli/generate.hpp"

#include <fmt/format.h>

#include "core/error.hpp"
#include "core/text.hpp"
#include "pipeline/cli/command_line.hpp"
#include "pipeline/cli/version.hpp"

namespace untwist::cli {
namespace {

using Commands = std::span<const CommandInfo>;

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

/// The words that complete an option's value, parted by spaces.
std::string choices(const OptionInfo& option) {
  if (option.value == "TARGET") return "auto scalar sse4 avx2 avx512 neon";
  if (option.value.find('|') == std::string::npos) return "";
  return replaced(replaced(option.value, "|N", ""), "|", " ");
}

bool takes_path(const OptionInfo& option) {
  return option.value == "FILE" || option.value == "DIR";
}
bool takes_paths(const CommandInfo& command) { return command.operands.ends_with("[PATH...]"); }

std::string cipher_names(const CommandInfo& command) {
  if (command.operands.empty()) return "";
  std::string names = command.name == "crack" ? "auto" : "";
  for (const Cipher& cipher : ciphers()) names += fmt::format(" {}", cipher.name);
  return std::string(trim(names));
}

std::string roff(std::string_view text) {
  return "\\&" +
         replaced(replaced(replaced(std::string(text), "\\", "\\e"), "-", "\\-"), "'", "\\(aq");
}

std::string man_section(const CommandInfo& command) {
  std::string page;
  for (const OptionInfo& option : command.options) {
    const std::string letter = option.letter.empty() ? "" : "-" + option.letter + ", ";
    page += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(letter + "--" + option.name),
                        roff(option.value), roff(option.description));
  }
  page += ".PP\n";
  for (const std::string_view line : split_lines(command.notes)) {
    if (line.starts_with(' ')) {
      page += ".nf\n" + roff(line) + "\n.fi\n";
    } else {
      page += line.empty() ? ".PP\n" : roff(line) + '\n';
    }
  }
  return page;
}

std::string man(const CommandInfo& program, Commands commands) {
  std::string page = fmt::format(
      ".TH UNTWIST 1 \"\" \"untwist {}\"\n.SH NAME\nuntwist \\- {}\n.SH SYNOPSIS\n.nf\n", kVersion,
      program.description);
  for (const CommandInfo& command : commands) {
    page += fmt::format("\\fBuntwist {}\\fR [OPTIONS]{}\n", command.name, command.operands);
  }
  page += ".fi\n.SH DESCRIPTION\n" + man_section(program) + ".SH CIPHERS\n";
  for (const Cipher& cipher : ciphers()) {
    page += fmt::format(".TP\n.B {}\n{}\n", cipher.name,
                        roff(fmt::format("{}. Key: {}.", cipher.summary,
                                         cipher.needs_key() ? cipher.key_form : "none")));
  }
  page += ".SH COMMANDS\n";
  for (const CommandInfo& command : commands) {
    page += fmt::format(".SS untwist {}\n{}.\n{}", command.name, roff(command.description),
                        man_section(command));
  }
  return page;
}

std::string bash_case(const CommandInfo& command, std::string_view pattern,
                      std::string_view first) {
  std::string flags;
  std::string values;
  for (const OptionInfo& option : command.options) {
    flags += " --" + option.name;
    if (option.value.empty()) continue;
    values += fmt::format("        {}--{}) {} ;;\n",
                          option.letter.empty() ? "" : "-" + option.letter + "|", option.name,
                          takes_path(option) ? "return" : "words='" + choices(option) + "'");
  }
  return fmt::format(
      R"(    {})
      case $previous in
{}        *) if [[ $current == -* ]]; then words='{}'; {}; fi ;;
      esac ;;
)",
      pattern, values, trim(flags),
      takes_paths(command)
          ? fmt::format("elif ((COMP_CWORD == 2)); then words='{}'; else return", first)
          : fmt::format("else words='{}'", first));
}

std::string bash(const CommandInfo& program, Commands commands) {
  std::string names;
  std::string cases;
  for (const CommandInfo& command : commands) {
    names += " " + command.name;
    cases += bash_case(command, command.name, cipher_names(command));
  }
  return fmt::format(R"(_untwist() {{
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

std::string zsh_options(const CommandInfo& command) {
  std::string specs;
  for (const OptionInfo& option : command.options) {
    const std::string about =
        replaced(replaced(replaced(option.description, "[", "\\["), "]", "\\]"), "'", "'\\''");
    std::string action = choices(option).empty() ? " " : "(" + choices(option) + ")";
    if (takes_path(option)) action = "_files";
    const std::string names = option.letter.empty()
                                  ? "--" + option.name
                                  : fmt::format("{{-{},--{}}}", option.letter, option.name);
    specs += fmt::format(" \\\n      '*'{}'[{}]{}'", names, about,
                         option.value.empty() ? "" : ":value:" + action);
  }
  return specs;
}

std::string zsh(const CommandInfo& program, Commands commands) {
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

std::string fish_options(const CommandInfo& command, const std::string& start) {
  std::string script;
  for (const OptionInfo& option : command.options) {
    script += fmt::format("{} -l {} -d '{}'", start, option.name,
                          replaced(option.description, "'", "\\'"));
    if (!option.letter.empty()) script += " -s " + option.letter;
    if (!option.value.empty())
      script += takes_path(option) ? " -r -F" : " -x -a '" + choices(option) + "'";
    script += '\n';
  }
  return script;
}

std::string fish(const CommandInfo& program, Commands commands) {
  const std::string at_top = "complete -c untwist -n __fish_use_subcommand";
  std::string script = fish_options(program, at_top);
  for (const CommandInfo& command : commands) {
    const std::string within =
        "complete -c untwist -n '__fish_seen_subcommand_from " + command.name;
    script += fmt::format("{} -f -a {} -d '{}'\n", at_top, command.name, command.description);
    script += fmt::format("{0}; and not __fish_seen_subcommand_from {1}' -f -a '{1}'\n", within,
                          cipher_names(command));
    script += fish_options(command, within + "'");
  }
  return script;
}

}  // namespace

std::string generate(std::string_view kind) {
  const std::vector<CommandInfo> all = describe_commands();
  const Commands commands = Commands(all).subspan(1);
  if (kind == "man") return man(all[0], commands);
  if (kind == "bash") return bash(all[0], commands);
  if (kind == "zsh") return zsh(all[0], commands);
  if (kind == "fish") return fish(all[0], commands);
  throw Failure("--generate takes man, bash, zsh or fish, not {}", excerpt(kind));
}

}  // namespace untwist::cli
