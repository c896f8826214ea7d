// `untwist ciphers`.

#include <fmt/core.h>

#include "pipeline/cli/commands.hpp"

namespace untwist::cli {

int list_ciphers(const Arguments& /*arguments*/, Console& /*console*/) {
  std::string text;
  for (const Cipher* cipher : all_ciphers()) {
    text += fmt::format("{:14}{}\n", cipher->name, cipher->summary);
    if (cipher->takes_key()) {
      text += fmt::format("{:14}key: {}, such as {}{}\n", "", cipher->key_form, cipher->example_key,
                          has_contest_format(*cipher) ? "; or none, for a contest input" : "");
    }
    if (cipher->parameters.size() > 0)
      text += fmt::format("{:14}options: {}\n", "", with_flags(cipher->parameter_list()));
  }
  print(text);
  return 0;
}

}  // namespace untwist::cli
