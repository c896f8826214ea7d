// A model of English: how many bits it takes to write a text down, knowing the language.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/text.hpp"

namespace untwist {

/// The cost of each symbol after any three others.
class Quadgrams {
 public:
  /// The symbols are the letters from 0 to 25, and these two.
  static constexpr std::uint8_t kGap = 26;      ///< A run of anything but letters.
  static constexpr std::uint8_t kUnknown = 27;  ///< Stands for context that is not there.
  static constexpr std::size_t kSymbols = 28;
  static constexpr std::size_t kSize = kSymbols * kSymbols * kSymbols * kSymbols;
  static constexpr int kUnitsPerBit = 12;

  static constexpr std::uint8_t symbol(char c) { return is_letter(c) ? to_lower(c) - 'a' : kGap; }
  static constexpr std::size_t index(std::size_t a, std::size_t b, std::size_t c, std::size_t d) {
    return ((a * kSymbols + b) * kSymbols + c) * kSymbols + d;
  }

  explicit Quadgrams(const char* costs) : costs_(costs) {}

  int cost(std::size_t a, std::size_t b, std::size_t c, std::size_t d) const {
    return static_cast<std::uint8_t>(costs_[index(a, b, c, d)]);
  }

 private:
  const char* costs_;
};

struct Reading {
  double bits = 0;   ///< For the whole text, with its case and punctuation.
  double saved = 0;  ///< How many fewer that is than for meaningless letters in the same layout.
  std::size_t letters = 0;
};

class English {
 public:
  /// `tables` is what `Training::tables` gives, and must outlive the model.
  explicit English(std::string_view tables)
      : spaced_(tables.data()), unspaced_(tables.data() + Quadgrams::kSize) {}

  static English built_in();

  /// For text whose gaps part words.
  const Quadgrams& spaced() const { return spaced_; }
  /// For letters alone, when gaps mean nothing.
  const Quadgrams& unspaced() const { return unspaced_; }

  /// Reads `text` in whichever of the two ways suits it better.
  Reading read(std::string_view text) const;

  /// The bits for one character without context, whatever its case.
  double character_bits(char c) const;

 private:
  Quadgrams spaced_;
  Quadgrams unspaced_;
};

}  // namespace untwist
