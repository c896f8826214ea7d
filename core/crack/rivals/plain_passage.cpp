#include "core/crack/rivals/plain_passage.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include "core/option_ref.hpp"
#include "core/tuning.hpp"

namespace untwist {
namespace {

/// Returns the words, with what each gains by being left as it is in the ciphertext. `input` is the
/// score of the ciphertext, and `saving` gives the evidence from one word.
std::vector<Passage> pieces_as_plaintext(const DecipheredText& text, const Score& input,
                                         double (*saving)(const Score::Word&)) {
  std::vector<Passage> pieces;
  pieces.reserve(text.score.words.size());
  for (auto was = input.words.begin(); const Score::Word& word : text.score.words) {
    while (was != input.words.end() && was->begin < word.begin) ++was;
    const bool is_aligned =
        was != input.words.end() && was->begin == word.begin && was->end == word.end;
    const bool is_changed = word.in(text.plaintext) != word.in(text.ciphertext);
    const double before = is_aligned ? saving(*was) : -tuning::kWorstWordBits;
    // A rival must change the output, so an unchanged word is no part of its passage.
    if (is_changed) pieces.push_back(piece_for(word, before - saving(word)));
  }
  return pieces;
}

/// Returns the word that gains most by being left as it is. A name or an abbreviation is
/// the likeliest to be left, so a word costs less the fewer others are capitalized as it is.
Passage best_plain_word(const DecipheredText& text, const Score& input) {
  // The n-grams can tell an unknown name from garbage, but they overstate the difference.
  const std::vector<Passage> words = pieces_as_plaintext(text, input, [](const Score::Word& word) {
    return std::max(word.saved / 2.0, -2 * tuning::kWorstWordBits);
  });
  enum Kind : std::uint8_t { kOther, kName, kAbbreviation };
  const auto kind = [&](const Passage& word) {
    const auto capitals = std::ranges::count_if(word.in(text.ciphertext), is_upper);
    return capitals == 0 || word.end - word.begin < tuning::kShortestWord ? kOther
           : capitals == 1                                                ? kName
                                                                          : kAbbreviation;
  };
  std::array<double, 3> counts{};
  for (const Passage& word : words) ++counts[kind(word)];
  Passage best;
  for (Passage word : words) {
    const double position_bits = std::log2(counts[kind(word)]);
    const double usual_case_bits = std::min(position_bits, tuning::kUsualCaseBits);
    // The more unknown words a text has, the less one of them says against its key.
    word.gain = text.known_share * word.gain - tuning::kPlainWordBits - text.start_bits -
                position_bits - usual_case_bits;
    best = std::ranges::max(best, word, {}, &Passage::gain);
  }
  return best;
}

}  // namespace

Passage best_plain_passage(const DecipheredText& text) {
  const Score input = score_words(text.model, text.ciphertext);
  Passage passage = best_passage(text, pieces_as_plaintext(text, input, limited_saving));
  passage.gain -= tuning::kPlainPassageBits;
  return std::ranges::max(passage, best_plain_word(text, input), {}, &Passage::gain);
}

Warning garbled_plaintext_warning(const DecipheredText& text, const Passage& plain) {
  std::string selector =
      fmt::format("{}, {} or {}", option_ref("header"), option_ref("field"), option_ref("match"));
  if (text.ciphertext.substr(plain.end).starts_with('{'))
    selector = option_ref("match", kInsideOfFlag);
  if (trim(text.ciphertext).starts_with("{\"")) selector = option_ref("json-field", "NAME");
  return {
      fmt::format("this key garbles {}, which may be plaintext already; select the rest with {}",
                  excerpt(plain.in(text.ciphertext)), selector),
      line_of(plain, text.plaintext)};
}

}  // namespace untwist
