#include "core/language/score.hpp"

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <iterator>
#include <span>
#include <utility>

#include "core/language/built_in.hpp"
#include "core/language/punctuation.hpp"
#include "core/language/repeats.hpp"
#include "core/language/segmentation.hpp"
#include "core/language/word_scorer.hpp"

namespace untwist {
namespace {

/// Scores the letters of the words in `spaced` as one sequence, in which the gaps mean nothing.
template <typename SymbolScorer>
Score score_unspaced(const LanguageModel& model, std::string_view text, const WordScore& spaced,
                     Depth depth) {
  constexpr std::size_t kLongestPiece = 12;
  constexpr int kShortestRepeat = 8;
  Score score{.is_spaced = false, .symbols = spaced.score.symbols};
  std::vector<std::uint8_t> letters;
  std::vector<std::size_t> ends;  // The number of letters up to the end of each piece.
  letters.reserve(text.size());
  GroupLengthScorer groups;
  int layout = 0;
  for (const Score::Word& word : spaced.score.words) {
    const std::size_t first = letters.size();
    for (std::uint32_t at = word.begin; at < word.end;) {
      const std::uint32_t begin = at;
      for (std::size_t count = 0; at < word.end && count < kLongestPiece; ++count) {
        const Letter letter = model.letter_at(text, at);
        at += letter.size;
        if (letter.is_symbol()) letters.push_back(letter.index);
      }
      score.words.push_back({begin, at, 0, 0, false});
      ends.push_back(letters.size());
    }
    const int length = groups.add(letters.size() - first);
    if (word.bits > 0) layout += length;
  }

  // The letters outside repeats are moved to the front of `letters`.
  const std::vector<std::uint8_t> is_new = first_occurrences(letters, kShortestRepeat);
  std::vector<int> costs;
  costs.reserve(letters.size());
  SymbolScorer symbol_scorer(model, model.unspaced());
  int language = 0;
  int irregular = 0;
  for (std::size_t i = 0, piece = 0; piece < ends.size(); ++piece) {
    const std::size_t letters_before = costs.size();
    const int cost_before = language;
    for (; i < ends[piece]; ++i) {
      const int cost = symbol_scorer.add(letters[i]);
      if (is_new[i] == 0) continue;
      language += cost;
      irregular += model.irregular_cost(letters[i]);
      letters[costs.size()] = letters[i];
      costs.push_back(cost);
    }
    Score::Word& word = score.words[piece];
    word.bits = in_bits(language - cost_before);
    word.saved =
        in_bits(static_cast<int>(costs.size() - letters_before) * model.noise_cost()) - word.bits;
    word.is_repeated = costs.size() == letters_before;
  }
  letters.resize(score.letters = costs.size());

  // Finding the words is slow, and is pointless if the text's own gaps explain it far better.
  const double behind = spaced.other_bits + in_bits(layout + language) - spaced.score.bits;
  const double most_saved =
      std::max(tuning::kMaxSegmentationBits, static_cast<double>(costs.size()) / 2);
  if (depth == Depth::exact && !model.words().empty() && behind < most_saved)
    language = likeliest_words(model, letters, costs).cost;
  const int uniform = static_cast<int>(score.letters) * model.noise_cost();
  score.bits = spaced.other_bits + in_bits(layout + language);
  score.noise_bits =
      spaced.other_bits +
      in_bits(layout + std::min(uniform, irregular + units(tuning::kUnevenNoiseBits)));
  return score;
}

/// Gaps surely separate words if they are next to many numbers and symbols, or if nearly all that
/// they separate is known. Any group of one or two letters is a known word, so those do not count.
bool has_word_gaps(const Score& spaced) {
  return 8 * spaced.symbols >= spaced.letters + 8 ||
         (spaced.has_mostly_known_words() && spaced.letters > 4 * spaced.known_words);
}

/// Scores the words in another script with the model for that script, so that a key gains nothing
/// by leaving them enciphered.
void add_foreign_words(const LanguageModel& model, std::string_view text, Depth depth,
                       Score& score) {
  for (const LanguageModel* other : built_in_models()) {
    if (other->letters().is_ascii() == model.letters().is_ascii()) continue;
    Score foreign = score_tokens(*other, text, depth).score;
    std::erase_if(foreign.words, [&](const Score::Word& word) {
      return model.letter_at(text, word.begin).is_symbol();
    });
    if (foreign.words.empty()) return;
    score.bits -= foreign.saved();
    score.letters += foreign.letters;
    const auto middle =
        score.words.insert(score.words.end(), foreign.words.begin(), foreign.words.end());
    std::ranges::inplace_merge(score.words, middle, {}, &Score::Word::begin);
    return;
  }
}

// The text is usually garbage, so the loops have no branches that depend on it.
template <bool Ascii>
double estimate_with(const LanguageModel& model, std::string_view text) {
  const Quadgrams& table = model.spaced();
  boost::container::small_vector<std::uint8_t, 256> symbols(text.size() + 1,
                                                            boost::container::default_init);
  std::size_t count = 0;
  std::int64_t cost = 0;
  bool was_letter = false;
  bool was_capital = false;
  for (std::size_t at = 0; at < text.size();) {
    const Letter letter =
        Ascii ? Letter{model.letters().ascii(text[at])} : model.letter_at(text, at);
    const int is_letter = letter.is_symbol();
    const int is_counted = is_letter | std::exchange(was_letter, is_letter);
    const int changes_case = letter.capital != std::exchange(was_capital, letter.capital);
    symbols[count] = std::min<std::size_t>(letter.index, table.gap());
    count += is_counted;
    cost += (1 - is_letter) * gap_cost(text[at]) +
            (1 - is_counted) * units(tuning::kLongerGapBits) + changes_case * units(1) +
            letter.accented * units(tuning::kAccentBits);
    at += Ascii ? 1 : letter.size;
  }
  QuadgramScorer scorer(table);
  for (const std::uint8_t symbol : std::span(symbols.data(), count)) cost += scorer.add(symbol);
  return in_bits(cost);
}

}  // namespace

bool Score::is_fluent() const {
  return saved() > tuning::kFluentBitsPerLetter * static_cast<double>(letters);
}

Score score_words(const LanguageModel& model, std::string_view text) {
  WordScore spaced = score_tokens(model, text, Depth::fast);
  if (spaced.has_foreign_letters) add_foreign_words(model, text, Depth::fast, spaced.score);
  return std::move(spaced.score);
}

Score score_text(const LanguageModel& model, std::string_view text, Depth depth) {
  WordScore spaced = score_tokens(model, text, depth);
  Score& best = spaced.score;
  if (!best.is_fluent() && !has_word_gaps(best)) {
    Score unspaced = depth == Depth::fast
                         ? score_unspaced<QuadgramScorer>(model, text, spaced, depth)
                         : score_unspaced<LongGramScorer>(model, text, spaced, depth);
    const double noise_bits = std::min(best.noise_bits, unspaced.noise_bits);
    if (unspaced.bits < best.bits) best = std::move(unspaced);
    best.noise_bits = noise_bits;
  }
  if (spaced.has_foreign_letters) add_foreign_words(model, text, depth, best);
  return std::move(best);
}

double estimated_bits(const LanguageModel& model, std::string_view text) {
  return model.can_read_bytewise(text) ? estimate_with<true>(model, text)
                                       : estimate_with<false>(model, text);
}

}  // namespace untwist
