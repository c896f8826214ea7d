// How a model sees the letters of a text: with their accents or without.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/text/alphabet.hpp"

namespace untwist {

struct Letter : Character {
  /// It is no symbol itself, but one with accents. A cipher over the alphabet would let it pass.
  bool accented = false;
};

/// One of U+0300 to U+036F, which Latin, Greek and Cyrillic share. Each has two bytes.
bool starts_with_accent(std::string_view text);

Letter wide_letter_at(const Alphabet& letters, std::string_view text, std::size_t offset);

/// Where `letters` lack é, that is read as e, and so is an e with any combining accents.
inline Letter letter_at(const Alphabet& letters, std::string_view text, std::size_t offset) {
  const auto is_narrow = [&](std::size_t at) { return static_cast<std::uint8_t>(text[at]) < 0x80; };
  if (letters.is_ascii() && is_narrow(offset) &&
      (offset + 1 == text.size() || is_narrow(offset + 1)))
    return {letters.ascii(text[offset])};
  return wide_letter_at(letters, text, offset);
}

/// Calls `visit` with each of those in `text`, while that returns true.
template <typename Visit>
void for_each_letter(const Alphabet& letters, std::string_view text, Visit visit) {
  for (std::size_t at = 0; at < text.size();) {
    const Letter letter = letter_at(letters, text, at);
    if (letter.is_symbol() && !visit(letter)) return;
    at += letter.size;
  }
}

/// The letters of a text, by whether `letter_at` finds them.
struct Coverage {
  std::uint64_t known = 0;
  std::uint64_t lacking = 0;

  void add(const Alphabet& letters, std::string_view text);
};

}  // namespace untwist
