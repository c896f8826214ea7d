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

/// `name` in small letters and without accents, which is how the list has it.
std::string plain_name(std::string_view name);

/// Throws `Failure` if there is none of that name, in any case and with any accents.
const Cipher& find_cipher(std::string_view name);

}  // namespace untwist
