#include "core/crack/ranking.hpp"

#include <algorithm>
#include <bitset>
#include <span>
#include <utility>

#include "core/crack/flaws.hpp"
#include "core/language/edges.hpp"
#include "core/language/plain_prose.hpp"
#include "core/language/survey.hpp"

namespace untwist {
namespace {

/// The evidence at which language and noise are considered equally likely. By Kraft's inequality, a
/// code saves t bits on at most one in 2^t random texts, however many keys are tried. The discount
/// on noise increases t with each letter.
constexpr double kEvenEvidence = 2;
/// A key must be this many times as likely as its competitors to have a confidence of one half.
constexpr double kEvenOdds = 6;
/// The cost of the hypothesis that the crib is not in the sample.
constexpr double kWrongCribBits = 10;
/// The penalty for a key that turns the text into upper case. Without it, a key that inverts case
/// would score almost as well as one that does not.
constexpr double kCapitalsBits = 12;

bool is_in_capitals(std::string_view text) {
  int balance = 0;
  for (const char c : text) balance += (is_upper(c) ? 1 : 0) - (is_lower(c) ? 1 : 0);
  return balance > 0;
}

/// Whether `ciphertext` has too few distinct bytes to give any evidence. Some key turns `aaaaaaaa`
/// into `thethethe`, which proves nothing.
bool is_too_poor(std::string_view ciphertext) {
  constexpr std::size_t kFewestKinds = 6;
  std::bitset<256> kinds;
  for (std::size_t count = 0; const char c : ciphertext) {
    if (c == '\n' || kinds[static_cast<std::uint8_t>(c)]) continue;
    if (++count == kFewestKinds) return false;
    kinds.set(static_cast<std::uint8_t>(c));
  }
  return true;
}

/// Returns the confidence in a candidate whose competitors are together `odds` times as likely.
double confidence_against(double odds) { return 1 / (1 + kEvenOdds * odds); }

}  // namespace

void count_rivals(Candidate& best, double odds, std::string_view cause) {
  const bool was_sure = !best.is_doubtful();
  best.confidence *= confidence_against(odds);
  if (was_sure && best.is_doubtful()) best.doubt = {std::string(cause)};
}

void add_runner_up(std::vector<Candidate>& best, Candidate other) {
  other.confidence = std::min({other.confidence, best.back().confidence, 1 - best[0].confidence});
  best.push_back(std::move(other));
}

Score Ranking::read_under(const Proposal& key, std::string_view plaintext,
                          std::string_view known) const {
  const LanguageModel& model = *puzzle_->model;
  if (puzzle_->hasty && puzzle_->depth == Depth::quadgrams && key.is_simple() &&
      puzzle_->crib == nullptr) {
    if (auto score = score_if_plain_prose(model, plaintext)) return std::move(*score);
  }
  if (known.empty() && plaintext == puzzle_->sample) return puzzle_->as_it_stands();
  // The cached repeats apply only if the size is unchanged, because composing accents shifts
  // offsets.
  if (key.keeps != Keeps::nothing && plaintext.size() == puzzle_->sample.size())
    return score_text(model, plaintext, puzzle_->repeats(), known, puzzle_->depth);
  const std::string_view layout =
      key.cipher->layer_kind == LayerKind::code ? plaintext : puzzle_->sample;
  return score_text(model, plaintext, Repeats(plaintext, layout), known, puzzle_->depth);
}

double Ranking::offer(Proposal proposal, std::string_view whole) {
  const std::string_view plaintext = whole.substr(0, kCrackSample);
  const Crib* crib = puzzle_->crib;
  const auto known =
      crib != nullptr ? crib->find(plaintext, proposal.cipher->as_written(' ')) : std::nullopt;
  Candidate candidate{std::move(proposal), {}, puzzle_->model, {}};
  const LanguageModel& model = *puzzle_->model;
  candidate.score = read_under(candidate, plaintext, known.value_or(""));
  candidate.bits = candidate.score.bits + candidate.key_bits + puzzle_->named_bits;
  if (puzzle_->depth == Depth::long_grams && !candidate.score.spaced)
    candidate.bits += edge_bits(model, whole);
  if (candidate.keeps != Keeps::words && is_in_capitals(plaintext) &&
      !is_in_capitals(puzzle_->sample))
    candidate.bits += kCapitalsBits;
  // The cost of specifying the crib's position.
  if (known) candidate.bits += std::log2(plaintext.size() - known->size() + 1);

  double noise_bits = candidate.score.noise_bits;
  if (known || (candidate.keeps != Keeps::words && !candidate.score.is_plain_prose)) {
    // Noise costs the same under every shift, so one symbol of the key is free.
    noise_bits += std::max(candidate.key_bits - std::log2(model.letters().size()), 0.0);
    // An encoded text can be scored only after decoding, so its raw form is not a baseline.
    if (candidate.cipher->layer_kind != LayerKind::code)
      noise_bits = std::min(noise_bits, puzzle_->as_it_stands().noise_bits);
  }
  noise_bits_ = std::min(noise_bits_, noise_bits);
  const double bits = candidate.bits;
  if (crib != nullptr && !known) {
    fewest_without_crib_ = std::min(fewest_without_crib_, bits + kWrongCribBits);
    return bits + kWrongCribBits;
  }
  if (is_worth_keeping(candidate)) {
    candidate.plaintext = plaintext;
    candidates_.push_back(std::move(candidate));
  }
  return bits;
}

void Ranking::merge(Ranking&& other) {
  noise_bits_ = std::min(noise_bits_, other.noise_bits_);
  fewest_without_crib_ = std::min(fewest_without_crib_, other.fewest_without_crib_);
  for (Candidate& candidate : other.candidates_) {
    if (is_worth_keeping(candidate)) candidates_.push_back(std::move(candidate));
  }
}

bool Ranking::is_worth_keeping(const Candidate& candidate) {
  fewest_bits_ = std::min(fewest_bits_, candidate.bits);
  if (candidate.is_simple()) fewest_simple_bits_ = std::min(fewest_simple_bits_, candidate.bits);
  return puzzle_->wanted > 1 || candidate.bits <= fewest_bits_ + kRivalBits ||
         candidate.bits == fewest_simple_bits_;
}

const Candidate* Ranking::best() const {
  return candidates_.empty() ? nullptr
                             : &*std::ranges::min_element(candidates_, {}, &Candidate::bits);
}

bool Ranking::misses_crib() const {
  return puzzle_->crib != nullptr && (candidates_.empty() || best_evidence() < kClearEvidence ||
                                      fewest_without_crib_ < fewest_bits_);
}

bool Ranking::needs_wider_search() const {
  if (puzzle_->hasty || puzzle_->sample.size() < 64) return false;
  return best_evidence() < kClearEvidence ||
         (fewest_simple_bits_ > fewest_bits_ && !is_convincing());
}

bool Ranking::is_convincing() const {
  if (candidates_.empty() || best_evidence() < kEvenEvidence) return false;
  const std::string& plaintext = best()->plaintext;
  const auto& words = best()->score.words;
  // If a key fails to recover the spaces, the words still score well, as one long camel-case name.
  const auto joined = std::ranges::count_if(words, [&](const auto& word) {
    return word.begin > 0 && is_lower(plaintext[word.begin - 1]) && is_upper(plaintext[word.begin]);
  });
  if (2 * joined > std::ssize(words)) return false;
  if (plaintext == puzzle_->sample) return true;
  // A periodic key with one or two wrong letters would leave more poorly scoring words than this.
  const auto unread =
      std::ranges::count_if(words, [](const auto& word) { return word.saved < -4; });
  return best_evidence() >= kClearEvidence / 2 && 6 * unread <= std::ssize(words);
}

std::vector<Candidate> Ranking::finish() && {
  std::vector<Candidate*> order;
  order.reserve(candidates_.size());
  for (Candidate& candidate : candidates_) order.push_back(&candidate);
  std::ranges::sort(order, {}, [](const Candidate* one) { return std::pair(one->bits, one); });
  drop_inventions(order);
  if (puzzle_->hasty) prefer_plain(order);

  // Candidates beyond the number wanted still count as competitors if their cost is close enough.
  std::vector<Candidate> best;
  for (Candidate* candidate : order) {
    if (best.size() >= puzzle_->wanted && candidate->bits > best[0].bits + kRivalBits) break;
    if (std::ranges::find(best, candidate->plaintext, &Candidate::plaintext) == best.end())
      best.push_back(std::move(*candidate));
  }
  if (!best.empty()) judge(best);
  if (best.size() > puzzle_->wanted) best.resize(puzzle_->wanted);
  return best;
}

// A long key without enough evidence of language may still be right, as for a short or foreign
// text. In that case its total cost is close to that of random letters, whereas the cost of a key
// that was fitted to noise is not.
void Ranking::drop_inventions(std::vector<Candidate*>& order) const {
  if (best_evidence() >= kEvenEvidence || fewest_simple_bits_ == HUGE_VAL) return;
  const auto letters = static_cast<double>(order[0]->score.letters);
  const double random_bits = puzzle_->as_it_stands().noise_bits + kNoiseDiscountBits * letters;
  const double near_bits = std::min(letters / 2 - 10, 12.0);
  if (fewest_bits_ + 0.1 * letters < std::min(fewest_simple_bits_, random_bits + near_bits)) return;
  std::erase_if(order, [](const Candidate* candidate) { return !candidate->is_simple(); });
}

// When there are many lines, a line with too little evidence is most likely plaintext already.
void Ranking::prefer_plain(std::vector<Candidate*>& order) const {
  constexpr double kNearBits = 7;
  if (best_evidence() >= kEvenEvidence) return;
  const auto plain = std::ranges::find(order, puzzle_->sample, &Candidate::plaintext);
  if (plain != order.end() && (*plain)->bits < order[0]->bits + kNearBits)
    std::rotate(order.begin(), plain, plain + 1);
}

void Ranking::judge(std::vector<Candidate>& best) const {
  const auto weight = [&](double bits) { return std::exp2(std::min(best[0].bits - bits, 500.0)); };
  double all = 1 + weight(fewest_without_crib_);
  for (const Candidate& other : std::span(best).subspan(1)) {
    // Plaintexts that differ only in case count as the same result.
    if (!std::ranges::equal(other.plaintext, best[0].plaintext, {}, to_lower, to_lower))
      all += weight(other.bits);
  }
  const bool too_poor = is_too_poor(puzzle_->sample);
  for (Candidate& candidate : best) {
    candidate.evidence = too_poor ? -HUGE_VAL : noise_bits_ - candidate.bits;
    const double own = std::max(weight(candidate.bits), 1e-200);
    const double rivals = (all - own) / own + candidate.hidden_rivals;
    candidate.confidence = confidence_against(std::max(rivals, 0.0)) /
                           (1 + std::exp2(kEvenEvidence - candidate.evidence));
  }

  Candidate& first = best[0];
  if (!first.is_doubtful()) {
    if (auto flaw = find_flaw(first, *puzzle_)) first.doubt = std::move(*flaw);
    if (!first.doubt.cause.empty()) first.confidence /= 4;
  } else if (kEvenOdds * weight(fewest_without_crib_) >= 1 &&
             noise_bits_ - fewest_without_crib_ > 0) {
    first.doubt = {
        "this key was chosen to give the crib within the first 4 KiB; one without it scores as "
        "well "
        "or better"};
  } else if (!first.unsettled.empty() && first.evidence > kEvenEvidence) {
    first.doubt = {first.unsettled};
  } else if (first.evidence > kEvenEvidence) {
    first.doubt = {rivals_doubt()};
  } else {
    first.doubt = {"no key gives clear text; it looks like " +
                   looks_like(puzzle_->sample, *puzzle_->model)};
  }
}

}  // namespace untwist
