#include "core/cipher.hpp"

#include <array>

#include "core/ciphers/affine53.hpp"
#include "core/ciphers/classical.hpp"
#include "core/ciphers/jayviru.hpp"
#include "core/ciphers/twist.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace untwist {
namespace {

constexpr std::array kCiphers{
    Cipher{"twist", "permutes a line of _a-z. and shifts each symbol by its place",
           "an integer from 1 to 2^63-1", "101", "--key", twist::make_key},
    Cipher{"jayviru", "a Vigenere that mirrors some positions and restarts on each line", "letters",
           "tiger", "--key, --inverted", jayviru::make_key},
    Cipher{"affine53", "c = K p + L over a-z, A-Z and the space", "K,L", "3,4", "--key, --pairs",
           affine53::make_key},
    Cipher{"caesar", "c = p + k", "an integer", "3", "--key, --alphabet", classical::caesar},
    Cipher{"rot13", "c = p + 13", "", "", "", classical::rot13},
    Cipher{"rot47", "c = p + 47 over the characters ! to ~", "", "", "", classical::rot47},
    Cipher{"atbash", "mirrors the alphabet", "", "", "--alphabet", classical::atbash},
    Cipher{"affine", "c = A p + B", "A,B", "5,8", "--key, --alphabet", classical::affine},
    Cipher{"vigenere", "c = p + k, with the key's symbols in rotation", "a word", "lemon",
           "--key, --alphabet, --advance, --restart", classical::vigenere},
    Cipher{"beaufort", "c = k - p, with the key's symbols in rotation", "a word", "signal",
           "--key, --alphabet, --advance, --restart", classical::beaufort},
};

}  // namespace

std::vector<std::pair<std::string_view, std::string>> KeyOptions::listed() const {
  std::vector<std::pair<std::string_view, std::string>> list;
  const auto add = [&](std::string_view flag, const std::optional<std::string>& value) {
    if (value) list.emplace_back(flag, *value);
  };
  add("--key", key);
  add("--pairs", pairs);
  add("--alphabet", alphabet);
  add("--advance", advance);
  add("--restart", restart);
  add("--inverted", inverted);
  return list;
}

std::optional<std::string_view> Cipher::foreign_option(const KeyOptions& given) const {
  for (const auto& [flag, value] : given.listed()) {
    if (options.find(flag) == std::string_view::npos) return flag;
  }
  return std::nullopt;
}

void Cipher::check_options(const KeyOptions& given) const {
  if (const auto flag = foreign_option(given)) {
    throw Failure("{} takes no {}; it takes {}", name, *flag,
                  options.empty() ? "none of the key options" : options);
  }
}

Key Cipher::key(const KeyOptions& given, Direction direction) const {
  check_options(given);
  if (needs_key() && !given.pairs && given.key_text().empty()) {
    throw Failure("{}{} needs --key: {}, such as {}", given.key ? "the key is empty; " : "", name,
                  key_form, example_key);
  }
  return make(given, direction);
}

std::span<const Cipher> ciphers() { return kCiphers; }

const Cipher& find_cipher(std::string_view name) {
  std::string names;
  for (const Cipher& cipher : kCiphers) {
    if (cipher.name == name) return cipher;
    names += fmt::format("{}{}", names.empty() ? "" : ", ", cipher.name);
  }
  throw Failure("no cipher is called {}; the ciphers are {}", excerpt(name), names);
}

}  // namespace untwist
