#include "core/crack/standings.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "core/crack/ranking.hpp"

namespace untwist {
namespace {

/// Whether the plaintext could score better under `model`. The key was fitted to the candidate's
/// own language, which can give that language an advantage of up to the key's cost.
bool could_read_better_in(const LanguageModel& model, const Candidate& candidate) {
  const std::string_view start = std::string_view(candidate.plaintext).substr(0, 1024);
  return model.quick_cost(start) < candidate.model->quick_cost(start) + candidate.key_bits;
}

}  // namespace

void Standings::add(std::vector<Candidate> found, double named_bits) {
  if (found.empty()) return;
  rankings_.push_back({std::move(found), named_bits});
  if (rankings_.size() > 1 && beats_leader(rankings_.back())) leader_ = rankings_.size() - 1;
}

// In text without spaces, letters that are only slightly out of order also score as language, so
// such text must meet a higher threshold.
bool Standings::has_clear_leader() const {
  // In bits per letter. The test below adds some slack for short texts.
  constexpr double kLeastSavedEach = 0.6;
  if (empty() || leader().is_doubtful()) return false;
  const Score& score = leader().score;
  return score.spaced || score.saved() + 10 > kLeastSavedEach * static_cast<double>(score.letters);
}

bool Standings::is_clear_as_it_stands() const {
  return has_clear_leader() && leader().layers.empty() &&
         leader().cipher->layer_kind == LayerKind::none;
}

bool Standings::is_final() const { return has_clear_leader() && leader().score.is_fluent(); }

const Cipher* Standings::found_cipher(bool hasty) const {
  if (empty() || !leader().layers.empty()) return nullptr;
  return has_clear_leader() ||
                 (hasty && leader().is_simple() && leader().evidence > -kClearEvidence / 2)
             ? leader().cipher
             : nullptr;
}

// An expensive search can overfit its key to the wrong language so much that its plaintext does not
// indicate the right language.
bool Standings::is_open_to(const LanguageModel& model, bool needs_sign,
                           const Cipher* cipher) const {
  if (empty()) return true;
  const Candidate& best = leader();
  if (!has_clear_leader()) {
    if (&model == usual_ || &model == best.model) return true;
    // A fluent text is doubtful because it is short, and another language would not change that.
    if (cipher != nullptr && best.score.is_fluent()) return false;
    return !needs_sign || could_read_better_in(model, best);
  }
  if (is_final() || &model == best.model) return false;
  return cipher != nullptr ? cipher == best.cipher : could_read_better_in(model, best);
}

bool Standings::points_to(const LanguageModel& model,
                          const std::function<bool(const Candidate&)>& is_among) {
  Ranked* best = nullptr;
  for (Ranked& ranked : rankings_) {
    if (is_among(ranked.found[0]) && (best == nullptr || bits_of(ranked) < bits_of(*best)))
      best = &ranked;
  }
  return best != nullptr && !is_final() && !best->found[0].score.is_fluent() &&
         could_read_better_in(model, best->found[0]);
}

double Standings::bits_of(const Candidate& candidate, double named_bits) const {
  const std::string whole =
      std::string(first_lines(text_, candidate.title_lines)) + candidate.plaintext;
  return named_bits + candidate.key_bits +
         score_text(*candidate.model, std::string_view(whole).substr(0, kCrackSample),
                    Depth::long_grams)
             .bits;
}

double Standings::bits_of(Ranked& ranked) const {
  if (!ranked.bits) ranked.bits = bits_of(ranked.found[0], ranked.named_bits);
  return *ranked.bits;
}

// A long key can make any text slightly more like the language. A doubtful candidate therefore
// replaces a leader with a simple key only if it is far better, so that a text in an unknown
// language keeps its simple key.
bool Standings::beats_leader(Ranked& ranked) {
  constexpr double kLeastGainEach = 0.4;  // In bits per letter.
  const Candidate& other = ranked.found[0];
  const double gain = bits_of(rankings_[leader_]) - bits_of(ranked);
  if (!other.is_doubtful() || !leader().is_simple() || !leader().layers.empty()) return gain > 0;
  return other.evidence >= kClearEvidence / 2 &&
         gain > kLeastGainEach * static_cast<double>(other.score.letters);
}

std::vector<Candidate> Standings::finish(std::size_t wanted) && {
  if (rankings_.size() <= 1)
    return empty() ? std::vector<Candidate>() : std::move(rankings_[0].found);
  double odds = 0;
  std::vector<std::pair<double, Candidate*>> others;
  for (Ranked& ranked : rankings_) {
    const Candidate& rival = ranked.found[0];
    if (rival.evidence > 0 && !have_same_letters(rival.plaintext, leader().plaintext))
      odds += std::exp2(std::min(bits_of(rankings_[leader_]) - bits_of(ranked), 50.0));
    for (Candidate& other : ranked.found) {
      if (wanted > 1 && &other != &leader())
        others.emplace_back(bits_of(other, ranked.named_bits), &other);
    }
  }
  std::vector<Candidate> best{std::move(rankings_[leader_].found[0])};
  count_rivals(best[0], odds, rivals_doubt());

  std::ranges::stable_sort(others, {}, [](const auto& other) { return other.first; });
  for (const auto& [bits, other] : others) {
    if (best.size() < wanted &&
        std::ranges::count(best, other->plaintext, &Candidate::plaintext) == 0)
      add_runner_up(best, std::move(*other));
  }
  return best;
}

}  // namespace untwist
