// A model of a language: how many bits it takes to write a text down, knowing that language.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/alphabet.hpp"

namespace untwist {

/// The cost of each symbol after any three others. The symbols are a language's letters, by their
/// indices, then `gap` and `unknown`.
class Quadgrams {
 public:
  static constexpr int kUnitsPerBit = 12;

  /// Without `costs` it only lays a table out.
  explicit Quadgrams(std::size_t letters, const char* costs = nullptr)
      : symbols_(letters + 2), costs_(costs) {}

  /// A run of anything but letters.
  std::size_t gap() const { return symbols_ - 2; }
  /// Stands for context that is not there.
  std::size_t unknown() const { return symbols_ - 1; }
  std::size_t symbols() const { return symbols_; }
  std::size_t size() const { return index(symbols_, 0, 0, 0); }

  std::size_t symbol(Character character) const {
    return character.is_symbol() ? character.index : gap();
  }
  std::size_t index(std::size_t a, std::size_t b, std::size_t c, std::size_t d) const {
    return ((a * symbols_ + b) * symbols_ + c) * symbols_ + d;
  }
  int cost(std::size_t a, std::size_t b, std::size_t c, std::size_t d) const {
    return static_cast<std::uint8_t>(costs_[index(a, b, c, d)]);
  }

 private:
  std::size_t symbols_;
  const char* costs_;
};

struct Reading {
  double bits = 0;   ///< For the whole text, with its case and punctuation.
  double saved = 0;  ///< How many fewer that is than for meaningless letters in the same layout.
  std::size_t letters = 0;
};

class LanguageModel {
 public:
  /// `tables` is what `Training::tables` gives for these letters, and must outlive the model.
  LanguageModel(Alphabet letters, std::string_view tables);

  const Alphabet& letters() const { return letters_; }
  /// For text whose gaps part words.
  const Quadgrams& spaced() const { return spaced_; }
  /// For letters alone, when gaps mean nothing.
  const Quadgrams& unspaced() const { return unspaced_; }

  /// Reads `text` in whichever of the two ways suits it better.
  Reading read(std::string_view text) const;

  /// The bits for one character without context, whatever its case.
  double character_bits(std::string_view character) const;

 private:
  /// Every search waits on this loop, so ASCII letters get one without a call in it.
  template <bool Ascii>
  Reading read(std::string_view text) const;

  Alphabet letters_;
  int meaningless_letter_;  ///< Its cost.
  Quadgrams spaced_;
  Quadgrams unspaced_;
};

/// The built-in model. It costs nothing until it is used.
const LanguageModel& english();

}  // namespace untwist
