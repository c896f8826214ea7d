#include "core/registry.hpp"

#include <array>

#include "core/error.hpp"

namespace untwist {

std::span<const Cipher* const> ciphers() {
  static constexpr std::array kAll{
#define UNTWIST_CIPHER(name) &name::cipher,
#include "core/ciphers/list.inc"
#undef UNTWIST_CIPHER
  };
  return kAll;
}

const Cipher& find_cipher(std::string_view name) {
  std::string names;
  for (const Cipher* cipher : ciphers()) {
    if (cipher->name == name) return *cipher;
    names += fmt::format("{}{}", names.empty() ? "" : ", ", cipher->name);
  }
  throw Failure("no cipher is called {}; the ciphers are {}", excerpt(name), names);
}

}  // namespace untwist
