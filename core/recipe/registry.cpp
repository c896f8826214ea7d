#include "core/recipe/registry.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "core/error.hpp"
#include "core/option_ref.hpp"
#include "core/text/unicode.hpp"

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
  std::string plain;
  for (; !name.empty(); name.remove_prefix(first_character(name).size())) {
    const char32_t code = code_point(first_character(name));
    if (!unicode::is_mark(code))
      plain += unicode::utf8(unicode::lowercase(unicode::plain_letter(code)));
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
  if (name.find(',') != std::string_view::npos)
    throw Failure("no cipher is called {}; to apply several ciphers, put {} between them",
                  excerpt(name), option_ref("then"));
  throw Failure(
      "no cipher is called {}; the ciphers are {}; to find an unknown one, use 'untwist crack "
      "auto'",
      excerpt(name), names);
}

}  // namespace untwist
