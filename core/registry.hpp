// The list of ciphers.
#pragma once

#include <span>
#include <string_view>

#include "core/cipher.hpp"

namespace untwist {

#define UNTWIST_CIPHER(name)  \
  namespace name {            \
  extern const Cipher cipher; \
  }
#include "core/ciphers/list.inc"
#undef UNTWIST_CIPHER

std::span<const Cipher* const> ciphers();

/// Throws `Failure` if there is none of that name.
const Cipher& find_cipher(std::string_view name);

}  // namespace untwist
