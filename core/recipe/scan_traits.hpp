// What a cipher declares so that `scan` can find its output within other text.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace untwist {

/// No code is looked for beneath a key in fewer bytes than this.
inline constexpr std::size_t kShortestCodeUnderKey = 16;

/// A code in which each digit stands for a fixed number of bits.
struct DigitSyntax {
  unsigned bits;
  /// A run uses only one of these. A digit's value is its position, modulo the number of values.
  std::span<const std::string_view> alphabets;
};

/// A code that writes some bytes as escapes, and the others as they are.
struct EscapeSyntax {
  char marker;  ///< The first character of every escape.
  /// Returns the size of the escape at the start of `text`, or 0 if the marker starts none.
  std::size_t (*size_at)(std::string_view text);
  bool (*is_literal)(char);      ///< Whether every encoder leaves this character as it is.
  bool (*may_be_literal)(char);  ///< Whether only some encoders leave it as it is.
  /// The most characters between two escapes of one run, unless all of them are literal.
  std::size_t longest_gap;
  /// Whether a run has so many escapes that it is encoded text, and not plain text with a few.
  bool (*is_dense)(std::string_view run);
};

struct ScanTraits {
  const DigitSyntax* digits = nullptr;
  const EscapeSyntax* escapes = nullptr;
  /// Whether a binary code's data may start with these bytes. `Appearance::matches` is the default.
  bool (*may_start)(std::string_view bytes) = nullptr;
  /// Returns the few keys that may turn `bytes` into text or into the output of a code.
  std::vector<std::string> (*likely_keys)(std::string_view bytes) = nullptr;
  /// Returns the keys under which a word is looked for in a line. None may change its size.
  std::vector<std::string> (*keys_for_words)() = nullptr;
};

/// The `ScanTraits::keys_for_words` of a cipher that has no key.
inline std::vector<std::string> without_key() { return {""}; }

}  // namespace untwist
