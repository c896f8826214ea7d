#include "core/crack/rivals/confidence.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "core/analysis/survey.hpp"
#include "core/ciphers/transforms/periodic.hpp"
#include "core/crack/candidate_set.hpp"
#include "core/crack/rivals/log_lines.hpp"
#include "core/crack/rivals/neighbours.hpp"
#include "core/crack/rivals/passage_rivals.hpp"
#include "core/crack/rivals/wrong_order.hpp"
#include "core/option_ref.hpp"
#include "core/text/text.hpp"
#include "core/tuning.hpp"

namespace untwist {
namespace {

/// The plaintext is random. By Kraft's inequality, a code saves t bits on at most one in 2^t random
/// texts, however many keys are tried. A key may also expose repeats without finding any language,
/// so noise under this key counts too.
double gain_as_noise(const Candidate& candidate, double noise_bits) {
  const Score& score = candidate.score;
  // Noise costs the same under every shift, so this rival does not pay for one symbol of the key.
  // If the key restarts on each line, it pays for none of them, because equal lines then stay equal
  // under any key.
  const bool restarts =
      candidate.key->options.choice(parameter::restart, Restart::file) == Restart::line;
  const double symbol_bits = std::log2(candidate.context->model->letters().size());
  const double free_bits =
      restarts ? candidate.key_bits : std::min(candidate.key_bits, symbol_bits);
  return candidate.bits() -
         std::min(noise_bits, candidate.prior_bits - free_bits + score.noise_bits);
}

/// The key is only partly right, so the plaintext is better than noise but worse than language.
double gain_as_near_miss(const Score& score) {
  if (!score.is_spaced)
    return tuning::kNearMissBitsPerLetter * static_cast<double>(score.letters) - score.saved();
  // Logs and code have many unlikely words too, but they also have many symbols.
  double gain = -static_cast<double>(score.symbols);
  for (const Score::Word& word : score.words) {
    if (!word.is_repeated) gain += word.saved < 0 ? tuning::kUnlikelyWordBits : -1;
  }
  return gain;
}

/// Whether `word` is unlikely, and its ciphertext could be a label or a name that was plaintext
/// already.
bool may_be_garbled(const Score::Word& word, const Candidate& candidate) {
  const std::string_view ciphertext = candidate.node->sample();
  const bool is_too_short = word.begin > 0 && word.end - word.begin < tuning::kShortestWord;
  if (word.saved > 0 || is_too_short || ciphertext.size() != candidate.plaintext.size())
    return false;
  const std::string_view original = word.in(ciphertext);
  if (original == word.in(candidate.plaintext)) return false;
  const LanguageModel& model = *candidate.context->model;
  const std::vector<std::uint8_t> letters = model.letters_in(original);
  return letters.size() == count_characters(original) &&
         (model.words().empty() || model.words().cost(Lexicon::hash_of(letters)) >= 0);
}

}  // namespace

bool is_clear_prose(const Candidate& candidate) {
  const Score& score = candidate.score;
  return score.is_spaced && score.symbols == 0 && score.is_fluent() &&
         score.saved() - candidate.prior_bits > tuning::kFinalistBits &&
         score.has_mostly_known_words() &&
         std::ranges::none_of(
             score.words, [&](const Score::Word& word) { return may_be_garbled(word, candidate); });
}

Rivals rivals_of(const Candidate& candidate, double noise_bits) {
  Rivals rivals{{gain_as_noise(candidate, noise_bits)}};
  if (rivals[0].gain > tuning::kNegligibleBits) return rivals;
  if (const double gain = gain_as_near_miss(candidate.score) - tuning::kNearMissBits;
      is_significant(gain)) {
    rivals.push_back({gain,
                      {"the text is only partly readable, so the key may be slightly wrong; if the "
                       "text is in another language, give a model of that language with " +
                       parameter::model.ref()}});
  }
  add_passage_rivals(
      {candidate.plaintext, candidate.node->sample(), *candidate.context->model, candidate.score,
       candidate.score.known_share(),
       !candidate.context->options.per_line && is_log(candidate.plaintext, candidate.score)},
      rivals);
  add_neighbour_rivals(candidate, rivals);
  add_order_rivals(candidate, rivals);
  return rivals;
}

Rivals competitors_of_first(std::span<const Candidate> ranked) {
  const Candidate& best = ranked[0];
  Rivals rivals;
  if (best.uncertainty.odds > 0)
    rivals.push_back({std::log2(best.uncertainty.odds), {best.uncertainty.warning}});
  for (auto other = ranked.begin() + 1; other != ranked.end(); ++other) {
    const double gain = best.bits() - other->bits();
    const auto has_same_output = [&](const Candidate& earlier) {
      return have_same_output(earlier, *other);
    };
    if (!is_significant(gain) || std::any_of(ranked.begin(), other, has_same_output)) continue;
    const std::string_view text = other->plaintext;
    const auto* const first_difference = std::ranges::mismatch(text, best.plaintext).in1;
    const std::size_t word = text.find_last_of(" \n", first_difference - text.begin()) + 1;
    const std::size_t start =
        std::max<std::size_t>(word + 12, first_difference - text.begin()) - 12;
    rivals.push_back(
        {gain,
         {other->has_cribs
              ? fmt::format("{} scores nearly as well, and gives {}; {} lists the "
                            "candidates, and more text or a {} would decide",
                            Recipe{{{other->context->cipher, other->key}}}.describe(),
                            excerpt(text.substr(start)), option_ref("top"), option_ref("crib"))
              : "this key puts the crib within the first 4 KiB, but a key that does not scores "
                "about as well or better; check the crib"}});
  }
  return rivals;
}

double confidence_against(const Rivals& rivals) {
  double odds = 0;
  for (const Rival& rival : rivals) odds += odds_of(rival.gain);
  return 1 / (1 + odds);
}

Warning warning_about(const Rival& rival, const LanguageModel& model) {
  Warning warning = rival.warning;
  if (const std::string kind = looks_like(rival.unreadable_passage, model); kind != kTooLittleText)
    warning.text += ", and it looks like " + kind;
  return warning;
}

}  // namespace untwist
