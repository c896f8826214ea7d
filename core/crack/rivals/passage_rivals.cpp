#include "core/crack/rivals/passage_rivals.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "core/ciphers/transforms/substitution.hpp"
#include "core/crack/rivals/log_lines.hpp"
#include "core/crack/rivals/plain_passage.hpp"
#include "core/language/costs.hpp"
#include "core/language/punctuation.hpp"
#include "core/option_ref.hpp"
#include "core/recipe/text_mapper.hpp"

namespace untwist {
namespace {

/// Whether `word` is only a part of an identifier or an escape.
bool is_fragment(const Score::Word& word, std::string_view text) {
  const char before = word.begin > 0 ? text[word.begin - 1] : ' ';
  const char after = word.end < text.size() ? text[word.end] : ' ';
  return !is_white_space(before) &&
         (before == '\\' || before == '%' || is_alphanumeric(before) || is_alphanumeric(after));
}

/// What the non-letters of `text` gain as random characters, counting at least `least` for each.
/// Horizontal rules and padding carry no information, so only changes of character count.
double symbols_as_noise(std::string_view text, double least = 0) {
  const double uniform_bits = std::log2(kPrintableCharacters);
  double gain = 0;
  for (char last = '\n'; const char c : text) {
    if (std::exchange(last, c) == c || is_letter(c)) continue;
    gain += std::max(in_bits(gap_cost(c)) + tuning::kLongerGapBits - uniform_bits, least);
  }
  return gain;
}

/// It is near 1 for prose, and near 0 for logs and source code. One line of symbols lowers the
/// `known_share` of a short text, but does not make it a log.
double prose_weight(const DecipheredText& text) {
  const auto has_symbols = [](std::string_view line) {
    return symbols_as_noise(line) > tuning::kReadableWordBits;
  };
  const bool has_one_odd_line =
      !text.is_excerpt() && trim(text.plaintext).find('\n') != std::string_view::npos &&
      std::ranges::count_if(split_lines(text.plaintext), has_symbols) == 1;
  return has_one_odd_line ? 1 : std::pow(text.known_share, 3);
}

/// Returns the words, and the whole lines without words between them, with their gains as noise. A
/// word includes the gap before it in its line. In a log, symbols and lines without words are
/// ordinary, and so is a fragment that is no word, so those count only with `symbol_weight`.
std::vector<Passage> pieces_as_noise(const DecipheredText& text, double symbol_weight) {
  const std::string_view all = text.plaintext;
  std::vector<Passage> pieces;
  pieces.reserve(text.score.words.size() + 1);
  const auto add_wordless_lines = [&](std::size_t next_word) {
    const std::size_t last_word = pieces.empty() ? 0 : pieces.back().end;
    const std::string_view gap = Passage{last_word, next_word}.in(all);
    const std::size_t begin = gap.find_first_not_of('\n', pieces.empty() ? 0 : gap.find('\n'));
    const std::size_t end = next_word == all.size() ? gap.size() : gap.rfind('\n');
    if (begin >= end || end > gap.size()) return;
    Passage lines{last_word + begin, last_word + end};
    lines.gain = symbol_weight * symbols_as_noise(lines.in(all), tuning::kWordlessBitsPerByte);
    pieces.push_back(lines);
  };
  for (std::size_t last_end = 0; const Score::Word& word : text.score.words) {
    add_wordless_lines(word.begin);
    const double weight = word.saved < 0 && is_fragment(word, all) ? symbol_weight : 1;
    pieces.push_back(piece_for(word, -weight * limited_saving(word)));
    const std::string_view gap = Passage{std::exchange(last_end, word.end), word.begin}.in(all);
    pieces.back().gain += symbol_weight * symbols_as_noise(gap.substr(gap.rfind('\n') + 1));
  }
  add_wordless_lines(all.size());
  return pieces;
}

/// Returns the shift under which `text` has the likeliest quadgrams, or 0 if none is clearly
/// better.
int best_shift(std::string_view text, const LanguageModel& model) {
  const int size = model.letters().size();
  std::vector<int> symbols;
  for (std::size_t at = 0; at < text.size(); at += model.letter_at(text, at).size) {
    const int index = model.letter_at(text, at).index;
    if (index >= 0 || (!symbols.empty() && symbols.back() >= 0)) symbols.push_back(index);
  }
  std::pair best(INT32_MAX, 0);
  for (int shift = 0; shift < size; ++shift) {
    QuadgramScorer scorer(model.spaced());
    int cost = shift == 0 ? 0 : units(tuning::kShiftedPassageBits);
    for (const int index : symbols) {
      cost += scorer.add(index < 0 ? size : index + shift - (index + shift < size ? 0 : size));
      if (cost > best.first) break;
    }
    best = std::min(best, {cost, shift});
  }
  return best.second;
}

/// Returns `passage` with what it gains under another shift of its letters. It is scored with the
/// text around it, since a log's words are cheap only where they recur.
Passage shifted(const DecipheredText& text, Passage passage) {
  constexpr std::size_t kLongest = 256;
  const LanguageModel& model = text.model;
  const std::string_view original = passage.in(text.plaintext).substr(0, kLongest);
  const int shift = best_shift(original, model);
  if (shift == 0) return {};
  const std::size_t before = std::min(passage.begin, kLongest);
  std::string context(
      text.plaintext.substr(passage.begin - before, before + original.size() + kLongest));
  passage.gain =
      score_text(model, context).bits - passage.boundary_bits - tuning::kShiftedPassageBits;
  context.replace(before, original.size(),
                  TextMapper(original).map(*substitution_transform(
                      model.letters(), Affine{1, shift}, Direction::encode)));
  passage.gain -= score_text(model, context).bits;
  return passage;
}

/// Returns the best of `noise` and the lines that have an unlikely word, under another shift.
Passage best_shifted_passage(const DecipheredText& text, const Passage& noise) {
  const std::string_view all = text.plaintext;
  Passage best =
      noise.gain + noise.boundary_bits < tuning::kWorstWordBits ? Passage() : shifted(text, noise);
  for (Passage line; const Score::Word& word : text.score.words) {
    if (word.begin < line.end || word.is_repeated || word.saved > -tuning::kWorstWordBits) continue;
    line = {all.rfind('\n', word.begin) + 1, std::min(all.find('\n', word.end), all.size()), 0,
            2 * tuning::kLineBoundaryBits + text.start_bits + std::log2(text.score.words.size())};
    if (line.in(all).size() < all.size())
      best = std::ranges::max(best, shifted(text, line), {}, &Passage::gain);
  }
  return best;
}

}  // namespace

void add_passage_rivals(const DecipheredText& text, Rivals& rivals) {
  const bool is_aligned = text.ciphertext.size() == text.plaintext.size();
  if (is_aligned) add_encoded_line(text, rivals);
  const Passage plain =
      is_aligned && text.ciphertext != text.plaintext ? best_plain_passage(text) : Passage();
  if (is_significant(plain.gain)) {
    rivals.push_back({plain.gain, garbled_plaintext_warning(text, plain), false});
  }

  const double weight = prose_weight(text);
  Passage noise = best_passage(text, pieces_as_noise(text, weight));
  const Passage other_key = best_shifted_passage(text, noise);
  // Both boundaries include the position of an excerpt in its input, but once is enough in prose.
  noise.gain += weight * text.end_bits - tuning::kUnknownPassageBits;
  // Another shift is the more useful explanation of an unfamiliar line of a log.
  if (text.is_log && other_key.gain < 0)
    noise = std::ranges::max(noise, worst_unfamiliar_lines(text), {}, &Passage::gain);
  const bool is_shifted = other_key.gain > noise.gain;
  const Passage& worst = is_shifted ? other_key : noise;
  if (!is_significant(worst.gain)) return;

  Rival& rival = rivals.emplace_back(Rival{.gain = worst.gain, .is_searchable = !is_shifted});
  // Plaintext is the simplest explanation of a passage, and the one that has the best advice.
  if (plain.begin == worst.begin && plain.gain > -tuning::kWorstWordBits &&
      (!is_shifted || score_text(text.model, worst.in(text.ciphertext)).saved() > 0)) {
    rival.warning = garbled_plaintext_warning(text, plain);
    return;
  }
  rival.warning = {
      fmt::format("the text from {} on is not plaintext under this key; {}",
                  excerpt(worst.in(text.plaintext)),
                  is_shifted ? "the key seems to change there, so try " + option_ref("per-line")
                             : "the key or the cipher may change there"),
      line_of(worst, text.plaintext)};
  if (!is_shifted)
    rival.unreadable_passage = worst.in(is_aligned ? text.ciphertext : text.plaintext);
}

}  // namespace untwist
