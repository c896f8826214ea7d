// The ciphertext of a monoalphabetic substitution, prepared for computing its cost under any key.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/ciphers/keys/keyword.hpp"
#include "core/crack/node.hpp"
#include "core/crack/solvers/dictionary.hpp"
#include "core/crack/tokens.hpp"

namespace untwist {

/// Returns the sample, followed by the passages in the rest of `text` that contain symbols which
/// have been rare up to that point.
std::string informative_excerpt(std::string_view text, const Alphabet& alphabet);

/// Which of the two alphabets the keyword permutes. The other keeps its standard order.
enum class KeyedSide : std::uint8_t { cipher_side, plain_side };

/// A partial key: the plaintext symbol of each cipher symbol, with -1 for those that are unknown.
using Pins = std::vector<int>;

/// In this class, a key maps each cipher symbol to its plaintext symbol.
class Cryptogram {
 public:
  /// Omits long stretches of repeats and identifiers.
  Cryptogram(const Tokens& tokens, const LanguageModel& model, KeyedSide keyed, Pins known);

  std::size_t size() const { return numbers_.size(); }
  /// How often each cipher symbol occurs.
  const std::vector<int>& counts() const { return counts_; }

  bool is_known(std::size_t symbol) const { return known_[symbol] >= 0; }
  /// Whether `key` agrees with the known letters, wherever that affects the plaintext.
  bool is_allowed(const Arrangement& key) const;

  /// Returns the keys of the dictionary's best words. From then on, `key_bits` prices those keys as
  /// words.
  std::vector<Arrangement> try_dictionary(const Alphabet& alphabet);
  /// Returns `key` as a word of the dictionary, or else as its shortest keyword.
  std::string spelled_key(const Arrangement& key, const Alphabet& alphabet) const;

  /// Returns the cost of the first `length` tokens under `key`. `SymbolScorer` is a class from
  /// costs.hpp.
  template <typename SymbolScorer>
  int cost(const Arrangement& key, std::size_t length) const {
    std::array<std::uint8_t, 256> images = images_;
    for (std::size_t i = 0; i < key.size(); ++i) images[i] = symbols_[key[i]];
    SymbolScorer symbol_scorer(*model_, *table_);
    int sum = 0;
    for (const std::uint8_t number : std::span(numbers_).first(length))
      sum += symbol_scorer.add(images[number]);
    if (surcharges_.empty()) return sum;
    for (const std::uint8_t number : std::span(numbers_).first(length))
      sum += number < key.size() ? surcharges_[key[number]] : 0;
    return sum;
  }

  /// Returns the keyed alphabet. Symbols that do not occur in the text are placed where a keyword
  /// would put them.
  Arrangement keyed_alphabet(const Arrangement& key) const;
  /// Returns the key of that alphabet. Keys that give the same plaintext have the same result.
  Arrangement completed(const Arrangement& key) const {
    return keyed_ == KeyedSide::plain_side ? keyed_alphabet(key) : places_in(keyed_alphabet(key));
  }
  /// Whether a keyword is the cheapest way to specify `key`. It then determines the unused part
  /// too.
  bool has_keyword(const Arrangement& key) const { return key_bits(key) < plain_key_bits_; }

  /// Returns the cost of specifying the part of `key` that the text uses.
  double key_bits(const Arrangement& key) const;

 private:
  const LanguageModel* model_;
  const Quadgrams* table_;
  KeyedSide keyed_;
  std::vector<std::uint8_t> numbers_;  ///< The `Token::number` of each token.
  std::vector<int> counts_;
  std::vector<std::uint8_t> symbols_;  ///< The model's symbol for each symbol of the alphabet.
  /// The model's symbol for each token number beyond the alphabet.
  std::array<std::uint8_t, 256> images_{};
  /// The extra cost of each plaintext symbol that the model does not distinguish from others:
  /// upper-case letters, accented letters and punctuation. Empty if there are none.
  std::vector<int> surcharges_;
  Pins known_;
  double plain_key_bits_;
  WordsByKey words_;
};

}  // namespace untwist
