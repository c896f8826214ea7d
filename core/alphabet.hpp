// The symbols that a cipher works on, and their indices.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/text.hpp"

namespace untwist {

/// A byte for each of the characters 0x20 to 0x7F, and zero for every other. It is six rows of
/// sixteen, which is what vector shuffles can look up.
struct ByteTable {
  static constexpr std::size_t kFirst = 0x20;
  static constexpr std::size_t kSize = 96;

  std::uint8_t get(char c) const {
    const std::size_t at = static_cast<std::uint8_t>(c) - kFirst;
    return at < kSize ? bytes[at] : 0;
  }
  void set(char c, int value) {
    bytes[static_cast<std::uint8_t>(c) - kFirst] = static_cast<std::uint8_t>(value);
  }

  alignas(16) std::array<std::uint8_t, kSize> bytes{};
};

/// What stands at one place of a text, as an alphabet sees it.
struct Character {
  int index;         ///< -1 if it is no symbol,
  std::size_t size;  ///< and then this is 1: the rest of the text goes by bytes.
  bool capital;      ///< Only where case is folded.

  bool is_symbol() const { return index >= 0; }
};

/// Distinct characters, indexed from 0. An alphabet of ASCII letters only, none in both cases,
/// matches either case and keeps it. Any other is matched exactly.
class Alphabet {
 public:
  /// Throws `Failure` unless `symbols` are distinct printable characters in UTF-8.
  explicit Alphabet(std::string_view symbols);

  /// The letters a to z.
  static const Alphabet& latin();
  /// The ASCII characters from `first` to `last`.
  static Alphabet range(char first, char last);

  int size() const { return size_; }
  bool folds_case() const { return folds_case_; }
  bool is_latin() const { return is_latin_; }
  bool is_ascii() const { return wide_.empty(); }

  Character at(std::string_view text, std::size_t offset) const {
    return is_ascii() ? ascii(text[offset]) : wide_at(text.substr(offset));
  }
  /// A symbol in UTF-8, as a small letter if case is folded.
  std::string_view spelling(int index) const;

  // The rest is the fast path of an ASCII alphabet, for the kernels and their keys.

  /// The index of `c`, or -1 if it is no symbol.
  int number(char c) const { return ordinals_.get(c) - 1; }
  Character ascii(char c) const { return {number(c), 1, folds_case_ && is_upper(c)}; }
  char symbol(int number) const { return static_cast<char>(symbols_.bytes[number]); }
  /// The symbol `number`, in the case of the symbol `original` that it replaces.
  char replace(char original, int number) const;

  /// Each symbol's number plus one.
  const ByteTable& ordinals() const { return ordinals_; }
  /// The symbols in order, as small letters if case is folded.
  const ByteTable& symbols() const { return symbols_; }

 private:
  Character wide_at(std::string_view text) const;

  std::vector<std::string> wide_;  ///< All the symbols, unless they fit the tables.
  ByteTable ordinals_;
  ByteTable symbols_;
  int size_ = 0;
  bool folds_case_;
  bool is_latin_;
};

}  // namespace untwist
