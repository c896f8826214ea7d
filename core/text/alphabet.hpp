// The symbols that a cipher works on, and their indices.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "core/kernels/ascii_set.hpp"
#include "core/text/character.hpp"
#include "core/text/text.hpp"
#include "core/text/wide_symbols.hpp"

namespace untwist {

/// Maps each character from 0x20 to 0x7F to a byte, and every other character to zero. The table is
/// six rows of sixteen bytes, so that vector shuffles can look it up.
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

/// A list of distinct characters, indexed from 0. If the alphabet has only letters, and none
/// appears in both cases, then it matches either case and preserves it. Any other alphabet is
/// matched exactly, as is one in which only some letters have a distinct upper-case form.
class Alphabet {
 public:
  /// Throws `Failure` unless `symbols` are distinct printable characters in UTF-8.
  explicit Alphabet(std::string_view symbols, Accents accents = Accents::compose);

  /// The letters a to z.
  static const Alphabet& latin();
  /// The ASCII characters from `first` to `last`.
  static Alphabet range(char first, char last);

  int size() const { return size_; }
  bool folds_case() const { return folds_case_; }
  bool is_latin() const { return is_latin_; }
  bool is_ascii() const { return !wide_; }

  Character at(std::string_view text, std::size_t offset) const {
    return is_ascii() ? ascii(text[offset]) : wide_->at(text, offset);
  }
  bool has(char c) const { return at({&c, 1}, 0).is_symbol(); }
  /// Calls `visit` with the index of each symbol in `text`.
  template <typename Visit>
  void for_each_in(std::string_view text, Visit visit) const {
    const auto walk = [&](auto find) {
      for (std::size_t offset = 0; offset < text.size();) {
        const Character character = find(offset);
        if (character.is_symbol()) visit(character.index);
        offset += character.size;
      }
    };
    if (is_ascii()) return walk([&](std::size_t offset) { return ascii(text[offset]); });
    walk([&](std::size_t offset) { return wide_->at(text, offset); });
  }
  Indices indices_in(std::string_view text) const;

  /// Returns a symbol in UTF-8, in lower case if case is folded.
  std::string_view spelling(int index) const;
  /// Returns all symbols, in order.
  std::string spelling() const;

  /// The alphabet must not be ASCII.
  const WideSymbols& wide() const { return *wide_; }

  // The remaining functions require an ASCII alphabet. They are the fast path for the kernels and
  // their keys.

  /// The index of `c`, or -1 if `c` is not in the alphabet.
  int number(char c) const { return ordinals_.get(c) - 1; }
  Character ascii(char c) const { return {number(c), 1, folds_case_ && is_upper(c)}; }
  char symbol(int number) const { return static_cast<char>(symbols_.bytes[number]); }
  /// The symbol `number`, in the case of the symbol `original` that it replaces.
  char replace(char original, int number) const {
    return folds_case_ && is_upper(original) ? to_upper(symbol(number)) : symbol(number);
  }

  const AsciiSet& ascii_set() const { return ascii_set_; }
  /// Maps each symbol to its index plus one.
  const ByteTable& ordinals() const { return ordinals_; }
  /// The symbols in order, in lower case if case is folded.
  const ByteTable& symbols() const { return symbols_; }

 private:
  std::shared_ptr<const WideSymbols> wide_;  ///< Null if all symbols are ASCII.
  ByteTable ordinals_;
  ByteTable symbols_;
  AsciiSet ascii_set_;
  int size_;
  bool folds_case_;
  bool is_latin_;
};

}  // namespace untwist
