// Generates the manual page.

#include <fmt/core.h>

#include "core/recipe/registry.hpp"
#include "core/text/text.hpp"
#include "pipeline/cli/reference.hpp"
#include "pipeline/cli/version.hpp"

namespace untwist::cli {
namespace {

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

}  // namespace

std::string manual_page(const CommandInfo& program, Commands commands) {
  std::string page = fmt::format(
      ".TH UNTWIST 1 \"\" \"untwist {}\"\n.SH NAME\nuntwist \\- {}\n.SH SYNOPSIS\n.nf\n", kVersion,
      program.description);
  for (const CommandInfo& command : commands) {
    page += fmt::format("\\fBuntwist {}\\fR [OPTIONS]{}\n", command.name, command.operands);
  }
  page += ".fi\n.SH DESCRIPTION\n" + man_section(program) + ".SH CIPHERS\n";
  for (const Cipher* cipher : all_ciphers()) {
    page += fmt::format(".TP\n.B {}\n{}\n", cipher->name,
                        roff(fmt::format("{}. Key: {}.", cipher->summary,
                                         cipher->takes_key() ? cipher->key_form : "none")));
  }
  page += ".SH COMMANDS\n";
  for (const CommandInfo& command : commands) {
    page += fmt::format(".SS untwist {}\n{}.\n{}", command.name, roff(command.description),
                        man_section(command));
  }
  return page;
}

}  // namespace untwist::cli
