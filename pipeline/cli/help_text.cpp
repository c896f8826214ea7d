#include "pipeline/cli/help_text.hpp"

#include <fmt/core.h>

#include "core/recipe/registry.hpp"

namespace untwist::cli::help {

std::string Page::short_footer() const {
  return *examples == '\0' ? "" : fmt::format("Examples:{}\n\n", examples);
}

std::string Page::whole_footer(bool with_caveats) const {
  std::string footer = short_footer() + notes;
  for (const Cipher* cipher : all_ciphers()) {
    if (with_caveats && !cipher->caveat.empty()) footer += fmt::format("\n\n{}", cipher->caveat);
  }
  return footer;
}

}  // namespace untwist::cli::help
