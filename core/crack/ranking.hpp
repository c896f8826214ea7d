// Collects the keys that searches propose for one text, and judges them on one scale.
#pragma once

#include <cmath>
#include <string_view>
#include <vector>

#include "core/crack/candidate.hpp"
#include "core/crack/puzzle.hpp"
#include "core/option_ref.hpp"

namespace untwist {

/// A candidate that takes this many bits more than the best is no rival to it.
inline constexpr double kRivalBits = 16;

/// The evidence at which a text is surely not noise.
inline constexpr double kClearEvidence = 20;

inline std::string rivals_doubt() {
  return "other keys score nearly as well; " + option_ref("top") +
         " lists them, and more text or a " + option_ref("crib") + " would decide";
}

/// Lowers the confidence in `best` for rivals that are together `odds` times as likely as it is. If
/// that makes it doubtful, `cause` says why.
void count_rivals(Candidate& best, double odds, std::string_view cause);

/// Appends `other` to a list that is not empty, with no more confidence than its place allows.
void add_runner_up(std::vector<Candidate>& best, Candidate other);

class Ranking {
 public:
  explicit Ranking(const Puzzle& puzzle) : puzzle_(&puzzle) {}

  /// Returns its bits. One that lacks the crib counts only as a rival.
  double offer(Proposal proposal, std::string_view whole);

  /// Takes the candidates of another ranking of this text, as if they were offered now.
  void merge(Ranking&& other);

  /// The one with the fewest bits so far, or null.
  const Candidate* best() const;
  /// Whether there is a crib, and no key so far gives both it and clear text.
  bool misses_crib() const;
  /// Whether no key has settled a text that has room for less likely ones.
  bool needs_wider_search() const;
  /// Whether the best candidate reads so well that no costlier search is likely to beat it.
  bool is_convincing() const;

  /// The best candidates first, one for each plaintext. Only a crib can make it empty.
  std::vector<Candidate> finish() &&;

 private:
  double best_evidence() const { return noise_bits_ - fewest_bits_; }
  Score read_under(const Proposal& key, std::string_view plaintext, std::string_view known) const;
  /// Notes a candidate's bits, and says whether it could matter.
  bool is_worth_keeping(const Candidate& candidate);
  /// Drops the long keys, if the best one only makes words out of noise.
  void drop_inventions(std::vector<Candidate*>& order) const;
  void prefer_plain(std::vector<Candidate*>& order) const;
  void judge(std::vector<Candidate>& best) const;

  const Puzzle* puzzle_;
  std::vector<Candidate> candidates_;
  double fewest_bits_ = HUGE_VAL;
  double fewest_simple_bits_ = HUGE_VAL;
  double fewest_without_crib_ = HUGE_VAL;
  /// The best explanation that needs no language. A key that lays repeats bare may be part of it.
  double noise_bits_ = HUGE_VAL;
};

}  // namespace untwist
