// Computes the costs of letters and words from the trained tables.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "core/language/model.hpp"
#include "core/tuning.hpp"

namespace untwist {

constexpr int units(double bits) { return static_cast<int>(bits * Quadgrams::kUnitsPerBit); }
constexpr float in_bits(std::int64_t cost) {
  return static_cast<float>(cost) * (1.0F / Quadgrams::kUnitsPerBit);
}

/// The base-2 logarithm in cost units, accurate to a twentieth of a bit.
inline int log2_units(std::uint32_t number) {
  static constexpr std::array<int, 16> kFractions{0, 1, 2, 3, 4,  5,  6,  6,
                                                  7, 8, 8, 9, 10, 10, 11, 11};
  const int whole = std::bit_width(number) - 1;
  return units(1) * whole + kFractions[(std::uint64_t{number} << 4 >> whole) & 15];
}

/// Computes each symbol's cost from the quadgram table, with the previous three symbols as context.
class QuadgramScorer {
 public:
  explicit QuadgramScorer(const Quadgrams& table) : table_(table) { start_with(table.unknown()); }
  QuadgramScorer(const LanguageModel& /*model*/, const Quadgrams& table) : QuadgramScorer(table) {}

  int add(std::size_t symbol) {
    const std::size_t gram = three_ * table_.symbols() + symbol;
    three_ = two_ * table_.symbols() + symbol;
    two_ = std::exchange(one_, symbol) * table_.symbols() + symbol;
    return table_.cost(gram);
  }

  /// Resets the context to the start of a word.
  void restart() { start_with(table_.gap()); }

 private:
  void start_with(std::size_t symbol) {
    one_ = symbol;
    two_ = table_.index(0, 0, table_.unknown(), symbol);
    three_ = table_.index(0, table_.unknown(), table_.unknown(), symbol);
  }

  Quadgrams table_;
  // The table indices of the last one, two and three symbols.
  std::size_t one_;
  std::size_t two_;
  std::size_t three_;
};

/// Like `QuadgramScorer`, with the previous five symbols as context. It takes several times as
/// long, and saves a third of a bit per letter.
class LongGramScorer {
 public:
  LongGramScorer(const LanguageModel& model, const Quadgrams& table)
      : short_(table),
        grams_(model.long_grams(table)),
        gap_(table.gap()),
        unknown_(table.unknown()) {}

  // An n-gram that training did not see is rarer than the shorter n-gram predicts, so backing off
  // has a penalty.
  int add(std::size_t symbol) {
    const int four = short_.add(symbol);
    history_ = history_ << LongGrams::kSymbolBits | symbol;
    length_ = symbol == unknown_ || grams_.empty() ? 0 : length_ + 1;
    if (length_ < 5) return four;
    const int five = grams_.cost(history_, 5);
    const int shorter = five >= 0 ? five : four + units(tuning::kBackOffBits);
    if (length_ == 5) return shorter;
    const int six = grams_.cost(history_, 6);
    return six >= 0 ? six : shorter + units(tuning::kBackOffBits);
  }

  void restart() {
    short_.restart();
    history_ = gap_;
    length_ = 1;
  }

 private:
  QuadgramScorer short_;
  LongGrams grams_;
  std::size_t gap_;
  std::size_t unknown_;
  LongGrams::History history_ = 0;
  int length_ = 0;  ///< The number of known symbols in `history_`.
};

/// Returns the cost of a word that is in the lexicon, given its cost there and its cost under the
/// n-grams. The first knows how common the word is, and the second whether it suits its neighbours.
inline int known_word_cost(int in_lexicon, int ngram_cost) {
  // The limit bounds the harm when random letters happen to have the fingerprint of a word.
  const int saving = std::min(ngram_cost - in_lexicon, units(tuning::kMaxLexiconBits));
  return ngram_cost - static_cast<int>(256 * tuning::kLexiconWeight) * saving / 256;
}

/// Like `LongGramScorer`, but the cost of each gap also corrects that of the word before it
/// according to the lexicon.
class LexiconScorer {
 public:
  LexiconScorer(const LanguageModel& model, const Quadgrams& table)
      : letters_(model, table), words_(model.words()), gap_(table.gap()) {}

  int add(std::size_t symbol) {
    const int cost = letters_.add(symbol);
    ngram_cost_ += cost;
    if (symbol < gap_) {
      hash_ = Lexicon::extended(hash_, symbol);
      return cost;
    }
    const int ngram_cost = std::exchange(ngram_cost_, 0);
    const int known = words_.cost(std::exchange(hash_, 0));
    return cost + (known >= 0 ? known_word_cost(known, ngram_cost) - ngram_cost
                              : units(tuning::kUnknownWordBits));
  }

 private:
  LongGramScorer letters_;
  Lexicon words_;
  std::size_t gap_;
  Lexicon::Hash hash_ = 0;
  int ngram_cost_ = 0;
};

}  // namespace untwist
