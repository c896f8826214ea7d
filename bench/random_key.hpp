// Encrypts text with a random key, for measuring `crack`.
#pragma once

#include <algorithm>
#include <string>

#include "core/recipe/registry.hpp"
#include "core/recipe/text_mapper.hpp"

namespace untwist::bench {

/// Converts a text of letters and spaces to the characters that `cipher` accepts.
inline std::string as_written(const Cipher& cipher, std::string text) {
  std::ranges::transform(text, text.begin(), cipher.as_written);
  return text;
}

inline std::string encrypted_at_random(const Cipher& cipher, std::string_view plain,
                                       std::size_t word_length, Random& random) {
  KeyOptions key;
  if (cipher.takes_key())
    key[parameter::key] = cipher.random_key({random, key, plain.size(), word_length});
  return std::string(TextMapper(plain).map(*cipher.key(key, Direction::encode).transform));
}

}  // namespace untwist::bench
