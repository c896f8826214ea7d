// Ciphertext under a random key, for measuring `crack`.
#pragma once

#include <fmt/core.h>

#include <numeric>
#include <random>
#include <string>

#include "core/ciphers/twist.hpp"
#include "core/line_mapper.hpp"
#include "core/text.hpp"

namespace untwist::bench {

/// `text` as the cipher can take it.
inline std::string in_alphabet(std::string_view cipher, std::string text) {
  if (cipher != "twist") return text;
  for (char& c : text) c = is_letter(c) || c == '.' ? to_lower(c) : '_';
  return text;
}

inline std::string encrypted_at_random(std::string_view name, std::string_view plain,
                                       std::size_t word_length, std::mt19937& random) {
  const auto coprime = [&](std::size_t with, std::size_t limit) {
    std::size_t number = 0;
    while (number == 0 || std::gcd(number, with) != 1) number = random() % limit;
    return number;
  };
  const Cipher& cipher = find_cipher(name);
  KeyOptions key;
  if (name == "twist") {
    key.key = std::to_string(coprime(plain.size(), 300));
  } else if (name == "caesar") {
    key.key = std::to_string(1 + random() % 25);
  } else if (name.starts_with("affine")) {
    const std::size_t size = name == "affine" ? 26 : 53;
    const std::size_t factor = coprime(size, size);
    key.key = fmt::format("{},{}", factor, random() % size);
  } else if (cipher.needs_key()) {
    for (char& c : key.key.emplace(word_length, 'a')) c = static_cast<char>('a' + random() % 26);
  }
  return map_lines(*cipher.key(key, Direction::encode).transform, plain).value();
}

}  // namespace untwist::bench
