// Finds the places where encoding has put a letter in front of a combining accent with which it
// composes. Decoding would take the two for another letter of the alphabet.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "core/recipe/key.hpp"

namespace untwist {

struct ComposingAccent {
  std::size_t offset;  ///< Where the letter starts in the ciphertext.
  std::string cause;
};

inline bool may_have_accents(const Key& key) { return key.alphabet && !key.alphabet->is_ascii(); }

/// A quick test. If it fails for a text, `find_composing_accent` finds nothing in any part of it.
inline bool has_accent_of(const Key& key, std::string_view text) {
  return may_have_accents(key) && key.alphabet->wide().has_accent_in(text);
}

/// Returns the first such place. The ciphers write precomposed letters, so there is one wherever
/// `ciphertext` has a symbol of the key's alphabet in decomposed form.
std::optional<ComposingAccent> find_composing_accent(const Key& key, std::string_view ciphertext);

}  // namespace untwist
