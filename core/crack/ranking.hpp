// Collects the keys that searches propose for one text, and scores them on a common scale.
#pragma once

#include <cmath>
#include <string_view>
#include <vector>

#include "core/crack/candidate.hpp"
#include "core/crack/puzzle.hpp"
#include "core/option_ref.hpp"

namespace untwist {

/// A candidate that costs this many bits more than the best does not count as a competitor.
inline constexpr double kRivalBits = 16;

/// The evidence, in bits, at which a text is certainly not noise.
inline constexpr double kClearEvidence = 20;

inline std::string rivals_doubt() {
  return "other keys score nearly as well; " + option_ref("top") +
         " lists them, and more text or a " + option_ref("crib") + " would decide";
}

/// Lowers the confidence in `best` to account for competitors that are together `odds` times as
/// likely. If that makes `best` doubtful, `cause` becomes its warning.
void count_rivals(Candidate& best, double odds, std::string_view cause);

/// Appends `other` to `best`, which must not be empty. Its confidence is capped at that of the
/// previous entry, and at 1 minus that of the first.
void add_runner_up(std::vector<Candidate>& best, Candidate other);

class Ranking {
 public:
  explicit Ranking(const Puzzle& puzzle) : puzzle_(&puzzle) {}

  /// Scores a key, given its plaintext `whole`, and returns the total cost in bits. A key whose
  /// plaintext lacks the crib is not kept, but still counts as a competitor.
  double offer(Proposal proposal, std::string_view whole);

  /// Takes the candidates of another ranking of the same text, as if they were offered now.
  void merge(Ranking&& other);

  /// Returns the candidate with the lowest cost so far, or null.
  const Candidate* best() const;
  /// Whether there is a crib, and no key so far gives a plaintext that both contains it and scores
  /// as language.
  bool misses_crib() const;
  /// Whether no key is conclusive yet, and the text is long enough to justify trying less likely
  /// keys.
  bool needs_wider_search() const;
  /// Whether the best candidate scores so well that a more expensive search is unlikely to beat it.
  bool is_convincing() const;

  /// Returns one candidate per distinct plaintext, best first. The result can be empty only if
  /// there is a crib.
  std::vector<Candidate> finish() &&;

 private:
  double best_evidence() const { return noise_bits_ - fewest_bits_; }
  Score read_under(const Proposal& key, std::string_view plaintext, std::string_view known) const;
  /// Updates the lowest costs with `candidate`, and returns whether it could affect the result.
  bool is_worth_keeping(const Candidate& candidate);
  /// Rejects overfitted keys: drops all long keys if the best candidate merely fits noise.
  void drop_inventions(std::vector<Candidate*>& order) const;
  void prefer_plain(std::vector<Candidate*>& order) const;
  void judge(std::vector<Candidate>& best) const;

  const Puzzle* puzzle_;
  std::vector<Candidate> candidates_;
  double fewest_bits_ = HUGE_VAL;
  double fewest_simple_bits_ = HUGE_VAL;
  double fewest_without_crib_ = HUGE_VAL;
  /// The lowest cost of the text without a language model. It may include a key that exposes
  /// repeats.
  double noise_bits_ = HUGE_VAL;
};

}  // namespace untwist
