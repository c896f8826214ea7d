// A model of a language: how many bits it takes to write a text down, knowing that language.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/language/letter.hpp"
#include "core/language/long_grams.hpp"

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
    return cost(index(a, b, c, d));
  }
  int cost(std::size_t index) const { return static_cast<std::uint8_t>(costs_[index]); }
  /// With no context, and with only one symbol of it.
  int cost_alone(std::size_t d) const { return cost_after(unknown(), d); }
  int cost_after(std::size_t c, std::size_t d) const { return cost(unknown(), unknown(), c, d); }

 private:
  std::size_t symbols_;
  const char* costs_;
};

/// A meaningless letter is taken to cost this much less than a random one, so that text which is
/// only a little like the language fails.
inline constexpr double kNoiseDiscountBits = 0.3;

struct LanguageName {
  std::string code;             ///< As `--lang` takes it, or the name of a user's file.
  std::string label = "model";  ///< For a chart, in up to seven letters.
};

class LanguageModel {
 public:
  /// The tables grow with the fourth power of this, and take 38 MB at this size.
  static constexpr int kMostLetters = 64;
  /// Throws `Failure` if a model cannot have these.
  static void check_letters(const Alphabet& letters);

  /// `tables` is what `Training::tables` gives for these letters, and must outlive the model. That
  /// is the spaced quadgrams, the unspaced ones, and then any long grams.
  LanguageModel(Alphabet letters, std::string_view tables, LanguageName name = {});

  const LanguageName& name() const { return name_; }
  const Alphabet& letters() const { return letters_; }
  Letter letter_at(std::string_view text, std::size_t offset) const {
    return untwist::letter_at(letters_, text, offset);
  }
  /// Whether each byte of `text` can be looked up alone, which is quicker.
  bool goes_by_bytes(std::string_view text) const { return letters_.is_ascii() && is_ascii(text); }

  /// For text whose gaps separate words.
  const Quadgrams& spaced() const { return spaced_; }
  /// For letters alone, when gaps mean nothing.
  const Quadgrams& unspaced() const { return unspaced_; }

  /// Those that go with `table`, which is one of the two.
  LongGrams long_grams(const Quadgrams& table) const { return {long_grams_, &table == &spaced_}; }

  /// The symbols of the letters in `text`, without anything for the rest.
  std::vector<std::uint8_t> letters_in(std::string_view text) const;

  /// The bits of `text` by the better of the two tables. It is quick, and good for sifting keys;
  /// `read` is the judge.
  double glance(std::string_view text) const;

  /// In the tables' units: a letter that means nothing, and one of a word that follows no rule.
  int noise_cost() const { return noise_cost_; }
  int odd_cost(std::size_t letter) const { return odd_costs_[letter]; }

  /// The bits for one character without context, whatever its case.
  double letter_bits(std::size_t letter) const;
  double character_bits(std::string_view character) const;

 private:
  /// Every search waits on this loop, so ASCII gets one without a call in it.
  template <bool Ascii>
  double glance(std::string_view text) const;

  LanguageName name_;
  Alphabet letters_;
  int noise_cost_;
  std::vector<int> odd_costs_;
  Quadgrams spaced_;
  Quadgrams unspaced_;
  std::string_view long_grams_;
};

}  // namespace untwist
