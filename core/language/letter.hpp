// Maps the characters of a text to a model's letters, dropping accents that its alphabet lacks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/text/alphabet.hpp"

namespace untwist {

struct Letter : Character {
  /// Whether the character is an accented form of a symbol, and not itself in the alphabet. A
  /// cipher over the alphabet would leave it unchanged.
  bool accented = false;
};

/// Whether `text` starts with a combining accent from U+0300 to U+036F. Latin, Greek and Cyrillic
/// share these accents, and each takes two bytes.
bool starts_with_accent(std::string_view text);

Letter wide_letter_at(const Alphabet& letters, std::string_view text, std::size_t offset);

/// Returns the letter at `offset`. If `letters` lacks é, then é counts as e, and so does an e
/// followed by any combining accents.
inline Letter letter_at(const Alphabet& letters, std::string_view text, std::size_t offset) {
  const auto is_narrow = [&](std::size_t at) { return static_cast<std::uint8_t>(text[at]) < 0x80; };
  if (letters.is_ascii() && is_narrow(offset) &&
      (offset + 1 == text.size() || is_narrow(offset + 1)))
    return {letters.ascii(text[offset])};
  return wide_letter_at(letters, text, offset);
}

/// Calls `visit` with each letter that `letter_at` finds in `text`, until `visit` returns false.
template <typename Visit>
void for_each_letter(const Alphabet& letters, std::string_view text, Visit visit) {
  for (std::size_t at = 0; at < text.size();) {
    const Letter letter = letter_at(letters, text, at);
    if (letter.is_symbol() && !visit(letter)) return;
    at += letter.size;
  }
}

/// Counts the letters of a text that `letter_at` recognizes, and those that it does not.
struct Coverage {
  std::uint64_t known = 0;
  std::uint64_t lacking = 0;

  void add(const Alphabet& letters, std::string_view text);
};

}  // namespace untwist
