// This file computes the cost of the new characters in a text; `Repeats` covers the repeated ones.
// A word is encoded in one of three ways: with the quadgrams; letter by letter, if it is irregular
// ("odd") like a name or an abbreviation; or as a back-reference, if it has occurred before. The
// more irregular words have occurred, the less it costs to flag another as irregular.

#include "core/language/score.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <optional>
#include <span>
#include <utility>

#include "core/language/costs.hpp"
#include "core/language/identifiers.hpp"
#include "core/language/small_map.hpp"
#include "core/text/unicode.hpp"

namespace untwist {
namespace {

/// The base-2 logarithm in cost units, accurate to a twentieth of a bit.
int log2_units(std::uint32_t number) {
  static constexpr std::array<int, 16> kFractions{0, 1, 2, 3, 4,  5,  6,  6,
                                                  7, 8, 8, 9, 10, 10, 11, 11};
  const int whole = std::bit_width(number) - 1;
  return units(1) * whole + kFractions[(std::uint64_t{number} << 4 >> whole) & 15];
}

/// This class is on the hot path of every search, so ASCII has a specialization without calls in
/// its loops.
template <bool Ascii, typename Speller>
class Scorer {
 public:
  Scorer(const LanguageModel& model, std::string_view text, const Repeats& repeats,
         std::string_view known)
      : model_(model),
        text_(text),
        is_new_(repeats.is_new),
        known_at_(known.empty() ? 0 : known.begin() - text.begin()),
        known_size_(known.size()),
        words_(model, model.spaced()),
        unspaced_(model, model.unspaced()),
        seen_(text.size() / 2 + 1) {
    score_.bits = score_.noise_bits = repeats.bits;
    score_.words.reserve(text.size() / 4);
    unspaced_saved_.reserve(text.size() / 4);
  }

  Score score() && {
    for (std::size_t at = 0; at < text_.size();) {
      const std::size_t start = at;
      bool mixed = false;
      for (bool was_lowercase = false; at < text_.size();) {
        const Letter letter = letter_at(at);
        if (!letter.is_symbol() && !is_digit(text_[at])) break;
        mixed |= !letter.is_symbol() || (letter.capital && was_lowercase);
        was_lowercase = !letter.capital;
        at += letter.size;
      }
      if (!Ascii && at > start && start == foreign_letter_end_ && is_new_[start] != 0)
        shared_ += kJoinCost;
      if (at > start) mixed ? add_mixed(start, at) : add_words(start, at);
      if (at < text_.size()) add_gap(at++);
    }
    return finish();
  }

 private:
  static constexpr int kLongestWord = 24;
  /// The cost of a word that directly follows a letter of another alphabet. Without this cost, a
  /// key could gain by turning the punctuation after words in that alphabet into letters.
  static constexpr int kJoinCost = units(10);

  /// The cost of a word or of the whole text under each model.
  struct Costs {
    int spaced = 0;
    int unspaced = 0;
    int odd = 0;    ///< Using only letter frequencies.
    int noise = 0;  ///< Treating all letters as equally likely.
  };

  struct Spelling {
    Costs costs;
    int of_form = 0;  ///< The cost of the word's case and accents.
    int letters = 0;
    std::uint32_t hash = 0;
  };

  struct Seen {
    float saved;
    bool before;
  };

  Letter letter_at(std::size_t at) const {
    return Ascii ? Letter{model_.letters().ascii(text_[at])} : model_.letter_at(text_, at);
  }
  bool is_known(std::size_t at) const { return at - known_at_ < known_size_; }

  void add_gap(std::size_t at) {
    if (!Ascii && !is_continuation(text_[at])) {
      const std::string_view character = first_character(text_.substr(at));
      if (unicode::is_letter(character)) foreign_letter_end_ = at + character.size();
    }
    if (is_new_[at] == 0) return;
    const bool after_letter = !score_.words.empty() && score_.words.back().end == at;
    // Each kind of text has its own common punctuation, so the cost adapts to the counts so far.
    std::uint16_t& count = punctuation_counts_[static_cast<std::uint8_t>(text_[at])];
    int cost = after_letter ? closing_cost(text_.substr(at)) : gap_cost(text_[at]);
    if (count > 0 && cost > 0)
      cost = std::min(cost, units(1.5) + log2_units(punctuation_total_) - log2_units(count));
    ++count;
    ++punctuation_total_;
    shared_ += cost + (after_letter ? 0 : kLongerGapCost);
  }

  /// Adds a token that contains digits, or upper-case letters inside a word.
  [[gnu::noinline]] void add_mixed(std::size_t start, std::size_t end) {
    const std::string_view run = text_.substr(start, end - start);
    const Costs before = total_;
    const int shared_before = shared_;
    const auto fresh = static_cast<int>(std::count(&is_new_[start], &is_new_[end - 1] + 1, 1));
    const Identifier kind = identifier_kind(run);
    if (kind != Identifier::none && !is_known(start)) {
      const int each = kind == Identifier::hexadecimal ? units(4) : units(5.7);
      shared_ += fresh * each + (is_new_[start] != 0 ? units(3) : 0);
      words_.restart();
    } else {
      add_pieces(start, end);
    }

    const auto disguised = fresh == std::ssize(run) ? cost_as_disguised(run) : std::nullopt;
    const int saved =
        total_.spaced - before.spaced + shared_ - shared_before - disguised.value_or(0);
    if (!disguised || saved <= 0) return;
    total_.spaced -= saved;
    while (!score_.words.empty() && score_.words.back().begin >= start) {
      score_.words.pop_back();
      unspaced_saved_.pop_back();
    }
    record_word(start, end, static_cast<int>(run.size()), {in_bits(saved), false}, 0);
  }

  void add_pieces(std::size_t at, std::size_t end) {
    for (bool was_digit = false; at < end;) {
      const std::size_t start = at;
      for (bool was_lowercase = false; at < end;) {
        const Letter letter = letter_at(at);
        if (!letter.is_symbol() || (letter.capital && was_lowercase)) break;
        was_lowercase = !letter.capital;
        at += letter.size;
      }
      if (at > start) {
        if (was_digit && is_new_[start] != 0) shared_ += units(2);
        add_words(start, at);
        if (at < end && is_new_[at] != 0) shared_ += units(2);  // No gap follows.
      } else {
        shared_ += is_new_[at++] * (was_digit ? units(3.5) : units(5));
      }
      was_digit = at == start + 1 && is_digit(text_[start]);
    }
  }

  /// The cost of `run` as a word in which digits stand for letters, as in k33p.
  std::optional<int> cost_as_disguised(std::string_view run) const {
    constexpr std::string_view kLookAlikes = "oi_eas_t__";
    if (std::ranges::none_of(run, is_letter) || std::ranges::none_of(run, is_digit))
      return std::nullopt;
    Context context(model_.spaced());
    context.restart();
    int cost = units(3);
    for (const char& c : run) {
      const Letter letter = model_.letter_at({is_digit(c) ? &kLookAlikes[c - '0'] : &c, 1}, 0);
      if (!letter.is_symbol()) return std::nullopt;
      cost += context.add(letter.index) + (is_digit(c) || letter.capital ? units(1) : 0);
    }
    return cost + context.add(model_.spaced().gap());
  }

  void add_words(std::size_t at, std::size_t end) {
    for (std::size_t length = 0; at < end;) {
      const std::size_t start = at;
      Spelling word = spell(at, end, length);
      if (at == end) end_word(end, length, word.costs);
      Seen& seen = seen_[word.hash];
      shared_ += seen.before && length > 1 ? std::min(word.of_form, units(1)) : word.of_form;
      add_word(start, at, word.letters, word.costs, seen);
    }
  }

  /// Advances `at` to `stop`, or by the maximum word length, and adds the number of letters to
  /// `length`. The loop works on local copies of the members, so that they stay in registers.
  Spelling spell(std::size_t& at, std::size_t stop, std::size_t& length) {
    Spelling word;
    Speller words = words_;
    Speller unspaced = unspaced_;
    bool capital = capital_;
    int fresh = 0;
    for (; at < stop && word.letters < kLongestWord; ++length, ++word.letters) {
      const Letter letter = letter_at(at);
      const int as_word = words.add(letter.index);
      const int as_bare = unspaced.add(letter.index);
      word.hash = word.hash * 0x01000193 + letter.index + 1;
      if (is_new_[at] != 0) {
        ++fresh;
        word.costs.odd += model_.odd_cost(letter.index);
        if (letter.capital != capital) word.of_form += case_cost(letter.capital, length);
        if (letter.accented) word.of_form += kAccentCost;
        if (!is_known(at)) {
          word.costs.spaced += as_word;
          word.costs.unspaced += as_bare;
        }
      }
      capital = letter.capital;
      at += letter.size;
    }
    words_ = words;
    unspaced_ = unspaced;
    capital_ = capital;
    word.costs.noise = fresh * model_.noise_cost();
    score_.letters += fresh;
    return word;
  }

  void end_word(std::size_t end, std::size_t length, Costs& word) {
    const int spaced = words_.add(model_.spaced().gap());
    const int meaningless = groups_.add(length);
    if (end == text_.size() || is_new_[end] == 0) return;
    word.spaced += spaced;
    for (int* cost : {&word.unspaced, &word.odd, &word.noise}) *cost += meaningless;
  }

  void add_word(std::size_t start, std::size_t end, int letters, Costs word, Seen& seen) {
    const int bare_saved = word.noise - word.unspaced;
    if (seen.before) {
      word.spaced = word.odd = word.noise = std::min(word.noise, units(1.5) + log2_units(count_));
    } else {
      seen.saved = in_bits(word.noise - word.spaced);
      const int all = log2_units(10 * count_ + 20);
      // Long irregular words are penalized, or text without spaces would pass for a few of them.
      const int too_long = word.noise > 0 ? units(0.5) * std::max(letters - 10, 0) : 0;
      const int as_odd = word.odd + too_long + all - log2_units(10 * odd_count_ + 1);
      word.spaced += all - log2_units(10 * (count_ - odd_count_) + 19);
      ++count_;
      if (as_odd < word.spaced) {
        word.spaced = as_odd;
        ++odd_count_;
        words_.restart();
      }
    }
    total_ = {total_.spaced + word.spaced, total_.unspaced + word.unspaced, total_.odd + word.odd,
              total_.noise + word.noise};
    record_word(start, end, letters, seen, bare_saved);
    seen.before = true;
  }

  void record_word(std::size_t start, std::size_t end, int letters, Seen seen, int bare_saved) {
    score_.words.push_back({static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(end),
                            seen.saved, seen.before, static_cast<std::uint16_t>(letters)});
    unspaced_saved_.push_back(bare_saved);
  }

  Score finish() {
    score_.spaced = total_.spaced <= total_.unspaced;
    for (std::size_t i = 0; !score_.spaced && i < unspaced_saved_.size(); ++i) {
      Score::Word& word = score_.words[i];
      // A word whose letters are all repeated has no score of its own, and takes the previous
      // word's.
      word.repeated = unspaced_saved_[i] == 0 && i > 0;
      word.saved = word.repeated ? score_.words[i - 1].saved : in_bits(unspaced_saved_[i]);
    }
    score_.bits += in_bits(shared_ + std::min(total_.spaced, total_.unspaced));
    score_.noise_bits += in_bits(shared_ + cost_as_noise(total_.noise, total_.odd));
    return std::move(score_);
  }

  const LanguageModel& model_;
  std::string_view text_;
  std::span<const std::uint8_t> is_new_;
  std::size_t known_at_;
  std::size_t known_size_;

  Speller words_;
  Speller unspaced_;
  Groups groups_;
  bool capital_ = false;
  /// The end offset of the most recent letter that the model's alphabet lacks.
  std::size_t foreign_letter_end_ = SIZE_MAX;
  std::array<std::uint16_t, 256>
      punctuation_counts_{};  ///< How often each byte has occurred in a gap.
  std::uint32_t punctuation_total_ = 0;
  SmallMap<Seen> seen_;
  std::uint32_t count_ = 0;      ///< The number of distinct words.
  std::uint32_t odd_count_ = 0;  ///< The number of distinct irregular words.

  Costs total_;
  int shared_ = 0;                   ///< The cost of everything except the letters.
  std::vector<int> unspaced_saved_;  ///< The bits that each word saves under the unspaced table.
  Score score_;
};

}  // namespace

[[gnu::flatten]] Score score_text(const LanguageModel& model, std::string_view text,
                                  const Repeats& repeats, std::string_view known, Depth depth) {
  if (depth == Depth::long_grams)
    return Scorer<false, LongContext>(model, text, repeats, known).score();
  return model.goes_by_bytes(text) ? Scorer<true, Context>(model, text, repeats, known).score()
                                   : Scorer<false, Context>(model, text, repeats, known).score();
}

}  // namespace untwist
