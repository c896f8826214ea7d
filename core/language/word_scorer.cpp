#include "core/language/word_scorer.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <utility>

#include "core/language/numbers.hpp"
#include "core/language/punctuation.hpp"
#include "core/language/small_set.hpp"
#include "core/text/unicode.hpp"

namespace untwist {
namespace {

using Hash = Lexicon::Hash;

/// This class is on the hot path of every search, so ASCII has a specialization without calls in
/// its loops.
template <bool Ascii, typename SymbolScorer>
class TokenScorer {
 public:
  TokenScorer(const LanguageModel& model, std::string_view text)
      : model_(model),
        text_(text),
        symbol_scorer_(model, model.spaced()),
        word_sequence_(model.words(), model.word_classes()),
        seen_(2 * text.size() + 2) {
    symbol_scorer_.restart();
    score_.words.reserve(text.size() / 4 + 1);
  }

  WordScore score() && {
    if (Ascii) prefetch_first_words();
    add_gap(0, end_of_gap(0), false);
    while (at_ < text_.size()) {
      if (!letter_at(at_).is_symbol()) {
        add_other();
      } else if (const ScannedWord word = scan_word(); !is_joined(word.end) || !add_mixed_run()) {
        add_word(word);
      }
    }
    score_.bits = in_bits(other_ + language_);
    score_.noise_bits =
        in_bits(other_ + std::min(uniform_, irregular_ + units(tuning::kUnevenNoiseBits)));
    return {std::move(score_), in_bits(other_), has_foreign_letters_};
  }

 private:
  static constexpr bool kIsExact = std::is_same_v<SymbolScorer, LongGramScorer>;

  /// The costs of a word include its end.
  struct ScannedWord {
    std::size_t end;
    Hash hash = 0;
    int letters = 0;
    int capitals = 0;
    int ngram_cost = 0;  ///< The cost under the n-grams.
    int irregular = 0;   ///< The cost under letter frequencies alone.
    int surcharge = 0;   ///< The cost of accents, or of digits that stand for letters.
  };

  Letter letter_at(std::size_t at) const {
    return Ascii ? Letter{model_.letters().ascii(text_[at])} : model_.letter_at(text_, at);
  }

  /// Prefetches the lexicon's entries. This matters for single lines, whose words are seldom in a
  /// cache. The first loop has no branches that depend on the text.
  [[gnu::always_inline]] void prefetch_first_words() const {
    constexpr std::size_t kBytes = 128;
    std::array<Hash, kBytes + 1> hashes;
    std::size_t count = 0;
    Hash hash = 0;
    for (std::size_t at = 0; at < std::min(text_.size(), kBytes); ++at) {
      const Letter letter = letter_at(at);
      hashes[count] = hash;
      count += static_cast<std::size_t>(!letter.is_symbol());
      hash = Lexicon::extended(hash, letter.index) & -Hash{letter.is_symbol()};
    }
    hashes[count++] = hash;
    for (const Hash word : std::span(hashes).first(count)) model_.words().prefetch(word);
  }

  bool is_foreign_letter(std::size_t at) const {
    return !letter_at(at).is_symbol() &&
           (Ascii ? is_letter(text_[at]) : unicode::is_letter(first_character(text_.substr(at))));
  }

  /// Whether a token starts at `at`. If another ends there, the two are joined without a gap.
  bool is_joined(std::size_t at) const {
    return at < text_.size() &&
           (letter_at(at).is_symbol() || is_digit(text_[at]) || is_foreign_letter(at));
  }

  std::size_t end_of_gap(std::size_t at) const {
    while (at < text_.size() && !is_joined(at)) ++at;
    return at;
  }

  /// Reads letters up to a gap, or up to an upper-case letter that follows a lower-case one.
  ScannedWord scan_word() {
    ScannedWord word{at_};
    SymbolScorer symbol_scorer = symbol_scorer_;  // A local copy stays in registers.
    for (; word.end < text_.size(); ++word.letters) {
      const Letter letter = letter_at(word.end);
      if (!letter.is_symbol() || (letter.capital && word.capitals < word.letters)) break;
      word.end += letter.size;
      word.hash = Lexicon::extended(word.hash, letter.index);
      word.capitals += letter.capital ? 1 : 0;
      word.ngram_cost += symbol_scorer.add(letter.index);
      word.irregular += model_.irregular_cost(letter.index);
      if (letter.accented) word.surcharge += units(tuning::kAccentBits);
    }
    word.ngram_cost += symbol_scorer.add(model_.spaced().gap());
    symbol_scorer_ = symbol_scorer;
    return word;
  }

  /// Advances past a token that ends at `end`, and past its gap. Returns whether a token of this
  /// `shape` has had the same gap and followed the same token before.
  bool advance(std::size_t end, Hash shape, bool is_word) {
    at_ = end_of_gap(end);
    const bool is_one_space = at_ == end + 1 && text_[end] == ' ';
    for (std::size_t i = end; i < at_; ++i)
      shape = Lexicon::extended(shape, static_cast<std::uint8_t>(text_[i]));
    if (!seen_.insert(std::rotl(std::exchange(last_shape_, shape), 21) + shape)) return true;
    if (is_one_space) {  // This commonest gap costs nothing.
      ++gap_total_;
      return false;
    }
    if (at_ == end && end < text_.size()) {
      other_ += units(tuning::kJoinBits);
      ++score_.symbols;
    }
    add_gap(end, at_, is_word);
    return false;
  }

  void add_gap(std::size_t begin, std::size_t end, bool follows_word) {
    for (std::size_t at = at_ = begin; at < end; ++at) {
      // A horizontal rule or padding carries little information.
      if (at > begin + 1 && text_[at] == text_[at - 1] && text_[at] == text_[at - 2]) continue;
      int cost = at == begin && follows_word ? closing_cost(text_.substr(at)) : gap_cost(text_[at]);
      if (cost > kProsePunctuationCost && !is_continuation(text_[at])) ++score_.symbols;
      // Each kind of text has its own common punctuation, so the cost adapts to the counts so far.
      std::uint16_t& count = gap_counts_[static_cast<std::uint8_t>(text_[at])];
      if (count > 0 && cost > 0) cost = std::min(cost, recall_cost(gap_total_) - log2_units(count));
      ++count;
      ++gap_total_;
      other_ += cost + (at > begin ? units(tuning::kLongerGapBits) : 0);
    }
    at_ = end;
  }

  /// The cost of naming one of `count` items that have occurred before.
  static int recall_cost(std::uint32_t count) {
    return units(tuning::kRecallBits) + log2_units(count);
  }

  int case_cost(const ScannedWord& word) {
    if (word.capitals == 0)
      return std::exchange(case_, Case::lower) == Case::upper ? units(tuning::kCapitalBits) : 0;
    if (word.capitals == 1)
      return case_ != Case::lower && word.letters == 1 ? 0 : units(tuning::kCapitalBits);
    if (word.capitals < word.letters) return units(2 * tuning::kAllCapitalsBits);
    const Case was = std::exchange(case_, Case::upper);
    return was == Case::unknown ? units(1)
           : was == Case::upper ? 0
                                : units(tuning::kAllCapitalsBits);
  }

  /// Returns the cost of `word`, or a negative number if the lexicon lacks it. Only the exact score
  /// considers the previous words, and how well the punctuation after `word` suits it.
  int listed_cost(const ScannedWord& word) {
    const Lexicon& words = model_.words();
    if (words.empty()) return word.ngram_cost;
    const int alone = words.cost(word.hash);
    if (!kIsExact) return alone;
    int cost = word_sequence_.add(word.hash, alone);
    const Hash mark = Lexicon::punctuation(text_.substr(word.end));
    if (const int usual = mark != 0 ? words.cost(mark) : -1; usual >= 0)
      cost += word_sequence_.add(mark, usual) - usual;
    return alone < 0 ? alone : std::max(cost, 0);
  }

  /// Returns the cost of spelling `word`, which starts at `begin`, as a name.
  int name_cost(const ScannedWord& word, std::size_t begin) const {
    if (!kIsExact || !model_.names()) return word.ngram_cost;
    QuadgramScorer name_scorer(*model_.names());
    name_scorer.restart();
    int as_name = 0;
    for (std::size_t at = begin; at < word.end; at += letter_at(at).size)
      as_name += name_scorer.add(letter_at(at).index);
    return std::min(word.ngram_cost, as_name + name_scorer.add(model_.spaced().gap()));
  }

  // A word is encoded in the cheapest of three ways: as a word of the lexicon; as an unknown word,
  // which costs less the more of those there have been; or as a word that has occurred before.
  void add_word(const ScannedWord& word) {
    const std::size_t begin = at_;
    const int length = groups_.add(word.letters);
    // A word in capitals is an abbreviation and not a name, unless the text before it is too.
    const bool may_be_name = word.capitals == 1 || (word.capitals > 1 && case_ == Case::upper);
    const int form = word.surcharge + case_cost(word);
    int uniform = word.letters * model_.noise_cost() + length;
    int irregular = word.irregular + length;
    const int listed = listed_cost(word);
    const int as_known = listed >= 0 ? known_word_cost(listed, word.ngram_cost)
                                     : word.ngram_cost + units(tuning::kUnknownWordBits);
    const float saved = in_bits(uniform - as_known);

    int cost = 0;
    const bool is_in_template = advance(word.end, word.hash, true);
    const bool is_new = !is_in_template && seen_.insert(word.hash);
    if (!is_in_template) {
      const auto count = static_cast<std::uint32_t>(score_.known_words + score_.unknown_words);
      const int spelling = may_be_name ? name_cost(word, begin) : word.ngram_cost;
      const int as_irregular = word.irregular + units(tuning::kIrregularWordBits);
      const int as_unknown = std::min(spelling, as_irregular) + unknown_flag_cost(count);
      cost = listed >= 0 ? std::min(as_known, as_unknown) : as_unknown;
      if (is_new) {
        ++(listed >= 0 && as_known <= as_unknown ? score_.known_words : score_.unknown_words);
        score_.letters += word.letters;
      } else {
        uniform = irregular = std::min(uniform, recall_cost(count + 1));
        cost = std::min(cost, uniform);
      }
      if (as_irregular < as_known) symbol_scorer_.restart();
      language_ += cost;
      uniform_ += uniform;
      irregular_ += irregular;
      other_ += form;
    }
    score_.words.push_back({static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(word.end),
                            in_bits(cost), saved, !is_new});
  }

  /// The cost of saying that the next word is not in the lexicon, after `count` distinct words.
  int unknown_flag_cost(std::uint32_t count) const {
    const auto unknown = static_cast<std::uint32_t>(score_.unknown_words);
    if (unknown == 0) return units(tuning::kUnknownWordBits);
    const int adapted = log2_units(count + tuning::kAdaptationWords) - log2_units(unknown);
    return std::min(adapted, units(tuning::kUnknownWordBits));
  }

  /// Adds a token that is not a word, and whose characters cost `bits_each`. Tokens of one kind and
  /// length have the same shape, so a log's template may have any of them in one place.
  void add_literal(std::size_t end, double bits_each,
                   double (*saving)(std::string_view) = nullptr) {
    const std::string_view rest = text_.substr(at_);
    const std::string_view token = rest.substr(0, end - at_);
    const Hash place = last_shape_;
    const bool is_in_template = advance(end, ~Hash{token.size()}, false);
    if (seen_.insert(std::hash<std::string_view>()(token) + place))
      other_ += units(bits_each * static_cast<double>(count_characters(token)));
    symbol_scorer_.restart();
    word_sequence_.restart();
    if (is_in_template) return;
    other_ += units(tuning::kLiteralBits - (saving != nullptr ? saving(rest) : 0));
    ++score_.symbols;
  }

  [[gnu::noinline]] void add_other() {
    std::size_t end = at_;
    if (is_digit(text_[at_])) {
      while (end < text_.size() && is_digit(text_[end])) ++end;
      if (!is_joined(end) || !add_mixed_run()) add_literal(end, std::log2(10), number_saving);
      return;
    }
    while (end < text_.size() && is_foreign_letter(end))
      end += first_character(text_.substr(end)).size();
    has_foreign_letters_ = true;
    add_literal(end, in_bits(model_.noise_cost()));
  }

  /// Adds a run that mixes digits or cases as one token, if it is a disguised word or an
  /// identifier.
  [[gnu::noinline]] bool add_mixed_run() {
    if (at_ > 0 && is_alphanumeric(text_[at_ - 1])) return false;
    const std::string_view rest = text_.substr(at_);
    const std::string_view run(rest.begin(), std::ranges::find_if_not(rest, is_alphanumeric));
    for (const std::string_view look_alikes : {"oi_eas_t__", "ol_eas_t__"}) {
      const std::optional<ScannedWord> word = as_disguised_word(run, look_alikes);
      if (!word) continue;
      add_word(*word);
      return true;
    }
    const std::optional<Identifier> identifier = identifier_at(rest);
    if (identifier) add_literal(at_ + identifier->size, identifier->bits_each);
    return identifier.has_value();
  }

  /// Reads `run` as a word of the lexicon in which digits stand for letters, as in k33p.
  std::optional<ScannedWord> as_disguised_word(std::string_view run, std::string_view look_alikes) {
    ScannedWord word{at_ + run.size()};
    for (const char& c : run) {
      const Letter letter = model_.letter_at({is_digit(c) ? &look_alikes[c - '0'] : &c, 1}, 0);
      if (!letter.is_symbol()) return std::nullopt;
      word.hash = Lexicon::extended(word.hash, letter.index);
      word.irregular += model_.noise_cost();
      if (!is_lower(c)) word.surcharge += units(1);
      ++word.letters;
    }
    word.ngram_cost = model_.words().cost(word.hash);
    word.surcharge += units(tuning::kJoinBits);
    return word.ngram_cost >= 0 && word.ngram_cost < word.irregular ? std::optional(word)
                                                                    : std::nullopt;
  }

  const LanguageModel& model_;
  std::string_view text_;
  std::size_t at_ = 0;
  SymbolScorer symbol_scorer_;
  WordSequenceScorer word_sequence_;
  GroupLengthScorer groups_;
  enum class Case : std::uint8_t { unknown, lower, upper };
  Case case_ = Case::unknown;  ///< That of the last word which was all in one case.
  std::array<std::uint16_t, 256> gap_counts_{};
  std::uint32_t gap_total_ = 0;
  SmallSet seen_;        ///< The words, the pairs of shapes, and the literals with their places.
  Hash last_shape_ = 1;  ///< It is not 0, so that the first pair differs from a word alone.
  bool has_foreign_letters_ = false;

  // The cost of the words under the language, as uniformly random letters, and as letters with the
  // language's frequencies.
  int language_ = 0;
  int uniform_ = 0;
  int irregular_ = 0;
  int other_ = 0;  ///< The cost of everything else.
  Score score_;
};

template <typename SymbolScorer>
[[gnu::flatten]] WordScore score_with(const LanguageModel& model, std::string_view text) {
  return model.can_read_bytewise(text) ? TokenScorer<true, SymbolScorer>(model, text).score()
                                       : TokenScorer<false, SymbolScorer>(model, text).score();
}

}  // namespace

WordScore score_tokens(const LanguageModel& model, std::string_view text, Depth depth) {
  return depth == Depth::fast ? score_with<QuadgramScorer>(model, text)
                              : score_with<LongGramScorer>(model, text);
}

}  // namespace untwist
