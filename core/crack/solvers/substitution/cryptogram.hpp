// A text under a general substitution, and what any key would make it cost.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/ciphers/keys/keyword.hpp"
#include "core/crack/tokens.hpp"

namespace untwist {

/// Most of a sample, and then the places in the rest of `text` that have its rarest symbols.
std::string telling_excerpt(std::string_view text, const Alphabet& alphabet);

/// Which of the two alphabets a keyword puts in order. The other one is as usual.
enum class Keyed : std::uint8_t { cipher_side, plain_side };

/// A key here has the plain symbol for each cipher symbol.
class Cryptogram {
 public:
  /// It leaves out long stretches that repeat, or are identifiers.
  Cryptogram(const Tokens& tokens, const LanguageModel& model, Keyed keyed);

  std::size_t size() const { return numbers_.size(); }
  /// How often each cipher symbol occurs.
  const std::vector<int>& counts() const { return counts_; }

  /// Of the first `length` tokens. `Speller` is `Context` or `LongContext`.
  template <typename Speller>
  int cost(const Arrangement& key, std::size_t length) const {
    std::array<std::uint8_t, 256> images = images_;
    for (std::size_t i = 0; i < key.size(); ++i) images[i] = symbols_[key[i]];
    Speller speller(*model_, *table_);
    int sum = 0;
    for (const std::uint8_t number : std::span(numbers_).first(length))
      sum += speller.add(images[number]);
    if (surcharges_.empty()) return sum;
    for (const std::uint8_t number : std::span(numbers_).first(length))
      sum += number < key.size() ? surcharges_[key[number]] : 0;
    return sum;
  }

  /// The keyed alphabet. The symbols that the text lacks go where a keyword would put them.
  Arrangement keyed_alphabet(const Arrangement& key) const;
  /// What it takes to name as much of `key` as the text uses.
  double key_bits(const Arrangement& key) const;

 private:
  const LanguageModel* model_;
  const Quadgrams* table_;
  Keyed keyed_;
  std::vector<std::uint8_t> numbers_;  ///< As a `Token`'s.
  std::vector<int> counts_;
  std::vector<std::uint8_t> symbols_;       ///< The model's symbol for each of the alphabet's,
  std::array<std::uint8_t, 256> images_{};  ///< and for each number beyond those.
  /// For plain symbols that the model takes for others: capitals, accents and marks. Empty if
  /// there are none.
  std::vector<int> surcharges_;
  double plain_key_bits_;
};

}  // namespace untwist
