#include "core/crack/passages.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "core/ciphers/transforms/substitution.hpp"
#include "core/language/survey.hpp"
#include "core/option_ref.hpp"
#include "core/recipe/text_mapper.hpp"

namespace untwist {
namespace {

/// A range of the text, and the bits that a rival saves on it.
struct Passage {
  std::size_t begin = 0;
  std::size_t end = 0;
  double gain = -HUGE_VAL;
  double boundary_bits = 0;  ///< The cost of its two boundaries, which `gain` includes.

  std::string_view in(std::string_view text) const { return text.substr(begin, end - begin); }
};

/// The cost of a passage that starts or ends before `pieces[i]`. Labels and signatures are short,
/// so a boundary costs least near the ends of the text.
double boundary_bits(const DecipheredText& text, const std::vector<Passage>& pieces, std::size_t i,
                     bool is_start) {
  if (i == 0 || i == pieces.size()) return i == 0 ? text.start_bits : text.end_bits;
  const std::string_view gap = Passage{pieces[i - 1].end, pieces[i].begin}.in(text.plaintext);
  double bits = is_start ? tuning::kWordStartBits : tuning::kWordEndBits;
  if (gap.starts_with(':') || gap.find_first_of("\n\"") != std::string_view::npos)
    bits = tuning::kLineBoundaryBits;
  if (gap.starts_with('{') && i <= 2 && !is_start) bits = tuning::kFlagBoundaryBits;
  return bits +
         std::min(text.start_bits + std::log2(i), text.end_bits + std::log2(pieces.size() - i));
}

/// Returns the sequence of `pieces` with the largest total gain (the maximum subarray).
Passage best_passage(const DecipheredText& text, const std::vector<Passage>& pieces) {
  Passage best;
  Passage open;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const double start = boundary_bits(text, pieces, i, true);
    if (-start > open.gain) open = {pieces[i].begin, 0, -start, start};
    open.gain += pieces[i].gain;
    if (open.gain <= best.gain) continue;
    const double end = boundary_bits(text, pieces, i + 1, false);
    if (open.gain - end > best.gain)
      best = {open.begin, pieces[i].end, open.gain - end, open.boundary_bits + end};
  }
  return best;
}

/// The limit keeps one name or abbreviation from making a passage by itself.
double limited_saving(const Score::Word& word) {
  constexpr std::uint32_t kLongestName = 16;
  const std::uint32_t names = 1 + (word.end - word.begin) / kLongestName;
  return std::max<double>(word.saved, -tuning::kWorstWordBits * names);
}

/// A repeated word is not new evidence for a rival, but it still interrupts a passage.
Passage piece_for(const Score::Word& word, double gain) {
  return {word.begin, word.end, word.is_repeated ? std::min(gain, 0.0) : gain};
}

/// Returns the words, and the whole lines without words between them, with their gains as noise.
std::vector<Passage> pieces_as_noise(const DecipheredText& text) {
  const std::string_view all = text.plaintext;
  // In a log, a line without words is ordinary, and letters that follow a symbol are often an
  // escape or part of an identifier.
  const double symbol_weight = std::pow(text.known_share, 3);
  std::vector<Passage> pieces;
  pieces.reserve(text.score.words.size() + 1);
  const auto add_wordless_lines = [&](std::size_t next_word) {
    const std::size_t last_word = pieces.empty() ? 0 : pieces.back().end;
    const std::string_view gap = Passage{last_word, next_word}.in(all);
    const std::size_t begin = pieces.empty() ? 0 : gap.find('\n');
    const std::size_t end = next_word == all.size() ? gap.size() : gap.rfind('\n');
    if (begin >= end || end > gap.size()) return;
    // Horizontal rules and padding carry no information, so only changes of character count.
    double changes = 0;
    for (std::size_t at = begin + 1; at < end; ++at) changes += gap[at] != gap[at - 1] ? 1 : 0;
    pieces.push_back({last_word + begin + (pieces.empty() ? 0 : 1), last_word + end,
                      symbol_weight * tuning::kWordlessBitsPerByte * changes});
  };
  for (const Score::Word& word : text.score.words) {
    add_wordless_lines(word.begin);
    const bool is_attached = word.begin > 0 && !is_white_space(all[word.begin - 1]);
    const double weight = is_attached && word.saved < 0 ? symbol_weight : 1;
    pieces.push_back(piece_for(word, -weight * limited_saving(word)));
  }
  add_wordless_lines(all.size());
  return pieces;
}

/// Returns the words, with what each gains by being left as it is in the ciphertext.
std::vector<Passage> pieces_as_plaintext(const DecipheredText& text) {
  const Score input = score_words(text.model, text.ciphertext);
  std::vector<Passage> pieces;
  pieces.reserve(text.score.words.size());
  for (auto was = input.words.begin(); const Score::Word& word : text.score.words) {
    while (was != input.words.end() && was->begin < word.begin) ++was;
    const bool is_aligned =
        was != input.words.end() && was->begin == word.begin && was->end == word.end;
    const bool is_changed = word.in(text.plaintext) != word.in(text.ciphertext);
    const double before = is_aligned ? limited_saving(*was) : -tuning::kWorstWordBits;
    // A rival must change the output, so an unchanged word is no part of its passage.
    if (is_changed) pieces.push_back(piece_for(word, before - limited_saving(word)));
  }
  return pieces;
}

/// Returns the bits that `passage` saves under the best shift of its letters.
double gain_from_shift(std::string_view passage, const LanguageModel& model) {
  constexpr std::size_t kLongest = 256;
  passage = passage.substr(0, kLongest);
  TextMapper mapper(passage);
  std::string best;
  double fewest = HUGE_VAL;
  for (int shift = 1; shift < model.letters().size(); ++shift) {
    const std::string_view shifted =
        mapper.map(*substitution_transform(model.letters(), Affine{1, shift}, Direction::decode));
    const double bits = estimate_bits(model, shifted);
    if (bits < fewest) best = shifted;
    fewest = std::min(fewest, bits);
  }
  return score_text(model, passage).bits - score_text(model, best).bits;
}

std::size_t line_of(const Passage& passage, std::string_view text) {
  return 1 + std::ranges::count(text.substr(0, passage.begin), '\n');
}

/// Returns the option that would select the text after the plaintext that starts `text`.
std::string selector_for(std::string_view text, const Passage& plain) {
  if (trim(text).starts_with("{\"")) return option_ref("json-field", "NAME");
  if (text.substr(plain.end).starts_with('{')) return option_ref("match", "\\{(.*)\\}");
  return fmt::format("{}, {} or {}", option_ref("header"), option_ref("field"),
                     option_ref("match"));
}

}  // namespace

void add_passage_rivals(const DecipheredText& text, Rivals& rivals) {
  const bool is_aligned = text.ciphertext.size() == text.plaintext.size();
  std::optional<std::pair<std::size_t, Warning>> as_plain;  // With the start of its passage.
  if (is_aligned && text.ciphertext != text.plaintext) {
    const Passage plain = best_passage(text, pieces_as_plaintext(text));
    if (const double gain = plain.gain - tuning::kPlainPassageBits; matters(gain)) {
      rivals.push_back(
          {gain,
           {fmt::format("this key garbles {}, which may be plaintext already; select "
                        "the rest with {}",
                        excerpt(plain.in(text.ciphertext)), selector_for(text.ciphertext, plain)),
            line_of(plain, text.plaintext)},
           false});
      as_plain = {plain.begin, rivals.back().warning};
    }
  }

  const Passage noise = best_passage(text, pieces_as_noise(text));
  if (noise.gain + noise.boundary_bits < tuning::kWorstWordBits) return;
  const double as_unknown = noise.gain - tuning::kUnknownPassageBits;
  const double as_shift = gain_from_shift(noise.in(text.plaintext), text.model) -
                          noise.boundary_bits - tuning::kShiftedPassageBits;
  if (!matters(std::max(as_unknown, as_shift))) return;
  const std::string cause =
      as_shift > as_unknown
          ? fmt::format("the key seems to change there, and {} follows such changes",
                        option_ref("per-line"))
          : "the key or the cipher may change there, and it looks like " +
                looks_like(noise.in(is_aligned ? text.ciphertext : text.plaintext), text.model);
  rivals.push_back({std::max(as_unknown, as_shift),
                    {fmt::format("the text from {} on is not plaintext under this key; {}",
                                 excerpt(noise.in(text.plaintext)), cause),
                     line_of(noise, text.plaintext)},
                    as_shift <= as_unknown});
  // Plaintext is the simplest explanation of a passage, and the one that has the best advice.
  if (as_plain && as_plain->first == noise.begin && rivals.end()[-2].gain > -tuning::kWorstWordBits)
    rivals.back().warning = as_plain->second;
}

}  // namespace untwist
