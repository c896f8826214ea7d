#include "core/recipe/accent_check.hpp"

#include <fmt/core.h>

#include "core/option_ref.hpp"

namespace untwist {

std::optional<ComposingAccent> find_composing_accent(const Key& key, std::string_view ciphertext) {
  if (!has_accent_of(key, ciphertext)) return std::nullopt;
  for (std::size_t at = 0; at < ciphertext.size();) {
    const Character symbol = key.alphabet->at(ciphertext, at);
    const std::string_view letter = first_character(ciphertext.substr(at));
    if (symbol.is_symbol() && symbol.size > letter.size()) {
      return ComposingAccent{
          at, fmt::format(
                  "the enciphered letter '{}' is followed by a combining accent, so it would be "
                  "decoded as '{}'; give {} to both encode and decode to keep accents separate",
                  letter, key.alphabet->spelling(symbol.index), option_ref("exact"))};
    }
    at += letter.size();
  }
  return std::nullopt;
}

}  // namespace untwist
