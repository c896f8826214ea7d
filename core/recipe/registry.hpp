// The list of ciphers.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/recipe/cipher.hpp"

namespace untwist {

#define UNTWIST_CIPHER(name)  \
  namespace name {            \
  extern const Cipher cipher; \
  }
#include "core/ciphers/list.inc"
#undef UNTWIST_CIPHER

std::span<const Cipher* const> all_ciphers();

/// Returns every parameter that some cipher takes, once each.
std::span<const Parameter* const> all_parameters();

/// Returns `name` in lower case and without accents, which is the form that cipher names have.
std::string plain_name(std::string_view name);

/// Looks up a cipher by name, ignoring case and accents. Throws `Failure` if there is none.
const Cipher& find_cipher(std::string_view name);

}  // namespace untwist
