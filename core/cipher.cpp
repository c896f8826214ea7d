#include "core/cipher.hpp"

#include <algorithm>
#include <array>

#include "core/ciphers/affine53.hpp"
#include "core/ciphers/classical.hpp"
#include "core/ciphers/jayviru.hpp"
#include "core/ciphers/twist.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace untwist {
namespace {

const std::array kCiphers{
    Cipher{"twist",
           "permutes a line of _a-z. and shifts each symbol by its place",
           "an integer from 1 to 2^63-1",
           "101",
           {&KeyOptions::key},
           twist::make_key},
    Cipher{"jayviru",
           "a Vigenere that mirrors some positions and restarts on each line",
           "letters",
           "tiger",
           {&KeyOptions::key, &KeyOptions::inverted},
           jayviru::make_key},
    Cipher{"affine53",
           "c = K p + L over a-z, A-Z and the space",
           "K,L",
           "3,4",
           {&KeyOptions::key, &KeyOptions::pairs},
           affine53::make_key},
    Cipher{"caesar",
           "c = p + k",
           "an integer",
           "3",
           {&KeyOptions::key, &KeyOptions::alphabet},
           classical::caesar},
    Cipher{"rot13", "c = p + 13", "", "", {}, classical::rot13},
    Cipher{"rot47", "c = p + 47 over the characters ! to ~", "", "", {}, classical::rot47},
    Cipher{"atbash", "mirrors the alphabet", "", "", {&KeyOptions::alphabet}, classical::atbash},
    Cipher{"affine",
           "c = A p + B",
           "A,B",
           "5,8",
           {&KeyOptions::key, &KeyOptions::alphabet},
           classical::affine},
    Cipher{"vigenere",
           "c = p + k, with the key's symbols in rotation",
           "a word",
           "lemon",
           {&KeyOptions::key, &KeyOptions::alphabet, &KeyOptions::advance, &KeyOptions::restart},
           classical::vigenere},
    Cipher{"beaufort",
           "c = k - p, with the key's symbols in rotation",
           "a word",
           "signal",
           {&KeyOptions::key, &KeyOptions::alphabet, &KeyOptions::advance, &KeyOptions::restart},
           classical::beaufort},
};

}  // namespace

bool Cipher::takes(KeyOptions::Member option) const {
  return std::ranges::find(options, option) != options.end();
}

std::string Cipher::flags() const {
  std::string list;
  for (const KeyOptions::Member option : options)
    list.append(list.empty() ? "" : ", ").append(flag_of(option));
  return list;
}

std::optional<std::string_view> Cipher::foreign_option(const KeyOptions& given) const {
  for (const auto& option : kKeyOptions<>) {
    if (given.*option.member && !takes(option.member)) return option.flag;
  }
  return std::nullopt;
}

void Cipher::check_options(const KeyOptions& given) const {
  if (const auto flag = foreign_option(given)) {
    throw Failure("{} takes no {}; it takes {}", name, *flag,
                  options.size() == 0 ? "none of the key options" : flags());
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
