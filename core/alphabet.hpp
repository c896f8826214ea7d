// The symbols that a cipher works on, and their numbers.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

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

/// Distinct printable ASCII symbols, numbered from 0. An alphabet of letters only, none in both
/// cases, matches either case and keeps it. Any other is matched exactly.
class Alphabet {
 public:
  /// Throws `Failure` unless `symbols` are distinct printable ASCII.
  explicit Alphabet(std::string_view symbols);

  /// The letters a to z.
  static const Alphabet& latin();

  int size() const { return size_; }
  bool folds_case() const { return folds_case_; }
  bool is_latin() const { return is_latin_; }

  /// The number of `c`, or -1 if it is no symbol.
  int number(char c) const { return ordinals_.get(c) - 1; }
  char symbol(int number) const { return static_cast<char>(symbols_.bytes[number]); }
  /// The symbol `number`, in the case of the symbol `original` that it replaces.
  char replace(char original, int number) const;

  /// Each symbol's number plus one.
  const ByteTable& ordinals() const { return ordinals_; }
  /// The symbols in order, as small letters if case is folded.
  const ByteTable& symbols() const { return symbols_; }

 private:
  ByteTable ordinals_;
  ByteTable symbols_;
  int size_;
  bool folds_case_;
  bool is_latin_;
};

}  // namespace untwist
