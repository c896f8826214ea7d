// A language model, which gives the cost of a text: the number of bits needed to encode it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/language/letter.hpp"
#include "core/language/lexicon.hpp"
#include "core/language/long_grams.hpp"
#include "core/language/word_classes.hpp"

namespace untwist {

/// The cost of each symbol after any three others. The symbols are a language's letters, by their
/// indices, then `gap` and `unknown`.
class Quadgrams {
 public:
  static constexpr int kUnitsPerBit = 12;

  /// Without `costs`, the object only describes the layout of a table.
  explicit Quadgrams(std::size_t letters, const char* costs = nullptr)
      : symbols_(letters + 2), costs_(costs) {}

  /// The symbol for a run of non-letters.
  std::size_t gap() const { return symbols_ - 2; }
  /// The symbol that stands for missing context.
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
  /// The cost of `d` with no context, and with only the symbol `c` as context.
  int cost_alone(std::size_t d) const { return cost_after(unknown(), d); }
  int cost_after(std::size_t c, std::size_t d) const { return cost(unknown(), unknown(), c, d); }

 private:
  std::size_t symbols_;
  const char* costs_;
};

struct LanguageName {
  std::string code;  ///< The code that `--lang` accepts, or the name of a user's model file.
  std::string label = "model";  ///< The label in a chart, of up to seven letters.
  /// If not empty, an alphabet with accented letters that ciphers in this language often use.
  std::string full_alphabet{};
};

/// The tables that a model file of version 1 lacks. Any of them may be empty.
struct WordTables {
  std::string_view lexicon{};
  std::string_view classes{};
  std::string_view names{};
};

class LanguageModel {
 public:
  /// The tables grow with the fourth power of the alphabet's size, and take 38 MB at this limit.
  static constexpr int kMaxLetters = 64;
  /// Throws `Failure` if the alphabet is too small or too large for a model.
  static void check_letters(const Alphabet& letters);

  /// `tables` is the result of `Training::tables` for these letters, and must outlive the model. It
  /// holds the spaced quadgrams, the unspaced quadgrams, and then any 5-grams and 6-grams.
  LanguageModel(Alphabet letters, std::string_view tables, const WordTables& words = {},
                LanguageName name = {});

  const LanguageName& name() const { return name_; }
  const Alphabet& letters() const { return letters_; }
  Letter letter_at(std::string_view text, std::size_t offset) const {
    return untwist::letter_at(letters_, text, offset);
  }
  /// Whether each byte of `text` can be looked up on its own, which is faster.
  bool can_read_bytewise(std::string_view text) const {
    return letters_.is_ascii() && is_ascii(text);
  }

  /// The table for text whose gaps separate words.
  const Quadgrams& spaced() const { return spaced_; }
  /// The table for letters alone, used when gaps carry no meaning.
  const Quadgrams& unspaced() const { return unspaced_; }

  /// The 5-grams and 6-grams that extend `table`, which must be `spaced()` or `unspaced()`.
  LongGrams long_grams(const Quadgrams& table) const { return {long_grams_, &table == &spaced_}; }

  const Lexicon& words() const { return words_; }
  const WordClasses& word_classes() const { return word_classes_; }
  /// The table for the spelling of a name that the lexicon lacks, if the model has one.
  const std::optional<Quadgrams>& names() const { return names_; }

  /// Returns the index of each letter in `text`, and skips all other characters.
  std::vector<std::uint8_t> letters_in(std::string_view text) const;

  /// The cost of a uniformly random letter, and of a letter in an irregular word such as a name or
  /// an abbreviation. Both are in the units of `Quadgrams`.
  int noise_cost() const { return noise_cost_; }
  int irregular_cost(std::size_t letter) const { return irregular_costs_[letter]; }

  /// The cost in bits of one letter without context.
  double letter_bits(std::size_t letter) const;

 private:
  LanguageName name_;
  Alphabet letters_;
  int noise_cost_;
  std::vector<int> irregular_costs_;
  Quadgrams spaced_;
  Quadgrams unspaced_;
  std::string_view long_grams_;
  Lexicon words_;
  WordClasses word_classes_;
  std::optional<Quadgrams> names_;
};

}  // namespace untwist
