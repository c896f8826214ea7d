// `untwist ciphers`.

#include <fmt/core.h>

#include <array>
#include <utility>

#include "pipeline/cli/commands.hpp"

namespace untwist::cli {
namespace {

constexpr std::array kHeadings{
    std::pair{CipherKind::contest, "Ciphers from programming contests"},
    std::pair{CipherKind::substitution, "Substitution ciphers"},
    std::pair{CipherKind::transposition, "Transposition ciphers"},
    std::pair{CipherKind::letter_code, "Codes for letters"},
    std::pair{CipherKind::byte_code, "Codes that write any bytes as text"},
    std::pair{CipherKind::binary, "Codes that write binary data"},
    std::pair{CipherKind::compression, "Compression"},
};

std::string describe(const Cipher& cipher) {
  std::string text = fmt::format("{:14}{}\n", cipher.name, cipher.summary);
  if (cipher.takes_key()) {
    text += fmt::format("{:14}key: {}, such as {}{}\n", "", cipher.key_form, cipher.example_key,
                        has_contest_format(cipher) ? "; or none, for a contest input" : "");
  }
  if (cipher.parameters.size() > 0)
    text += fmt::format("{:14}options: {}\n", "", with_flags(cipher.parameter_list()));
  return text;
}

}  // namespace

int list_ciphers(const Arguments& /*arguments*/, Console& /*console*/) {
  std::string text;
  for (const auto& [kind, heading] : kHeadings) {
    text += fmt::format("{}# {}\n", text.empty() ? "" : "\n", heading);
    for (const Cipher* cipher : all_ciphers()) {
      if (cipher->kind == kind) text += describe(*cipher);
    }
  }
  print(text);
  return 0;
}

}  // namespace untwist::cli
