#include "core/recipe/registry.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "core/error.hpp"

namespace untwist {

std::span<const Cipher* const> all_ciphers() {
  static constexpr std::array kAll{
#define UNTWIST_CIPHER(name) &name::cipher,
#include "core/ciphers/list.inc"
#undef UNTWIST_CIPHER
  };
  return kAll;
}

std::span<const Parameter* const> all_parameters() {
  static const std::vector<const Parameter*> parameters = [] {
    std::vector<const Parameter*> all;
    for (const Cipher* cipher : all_ciphers()) {
      for (const Parameter* parameter : cipher->parameters) {
        if (std::ranges::count(all, parameter) == 0) all.push_back(parameter);
      }
    }
    all.insert(all.end(), kCommonParameters.begin(), kCommonParameters.end());
    return all;
  }();
  return parameters;
}

std::string plain_name(std::string_view name) {
  // What the letters U+00C0 to U+00DF are based on, and so are their small ones after them.
  constexpr std::string_view kBases = "aaaaaa?ceeeeiiii?nooooo?ouuuuy??";
  std::string plain;
  while (!name.empty()) {
    const std::size_t length = std::max<std::size_t>(utf8_length(name), 1);
    const char32_t code = code_point(name.substr(0, length));
    if (code >= 0xC0 && code <= 0xFF) {
      plain += kBases[code % kBases.size()];
    } else if (code < 0x300 || code > 0x36F) {  // Those are accents of their own.
      plain += to_lower(name[0]);
    }
    name.remove_prefix(length);
  }
  return plain;
}

const Cipher& find_cipher(std::string_view name) {
  const std::string plain = plain_name(name);
  std::string names;
  for (const Cipher* cipher : all_ciphers()) {
    if (cipher->name == plain) return *cipher;
    names += fmt::format("{}{}", names.empty() ? "" : ", ", cipher->name);
  }
  throw Failure("no cipher is called {}; the ciphers are {}", excerpt(name), names);
}

}  // namespace untwist
