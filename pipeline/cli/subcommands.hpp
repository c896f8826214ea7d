// The subcommands, with the options of each.
#pragma once

#include <span>

#include "pipeline/cli/commands.hpp"
#include "pipeline/cli/help_text.hpp"
#include "pipeline/cli/options.hpp"

namespace untwist::cli {

using Command = int (*)(const Arguments&, Console&);

struct Subcommand {
  const char* name;
  const char* description;
  help::Page help;
  void (*add_options)(Options&, Arguments&);
  Command run;
  bool shows_caveats = false;  ///< Whether its `--help` includes the ciphers' caveats.
};

std::span<const Subcommand> subcommands();

}  // namespace untwist::cli
