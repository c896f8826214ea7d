// Collects the keys that all searches propose for one input, on one scale of bits.
#pragma once

#include <cmath>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/crack/outer_key.hpp"

namespace untwist {

/// Scores `plaintext` as a result of `context` at `node`. The letters of a crib cost nothing, and a
/// missing crib costs a penalty. Returns the score, and whether every crib was found.
std::pair<Score, bool> score_with_cribs(const SearchContext& context, const Node& node,
                                        std::string_view plaintext, Depth depth);

/// Returns the cost of `text` as the plaintext of `candidate`.
inline double bits_of(const Candidate& candidate, std::string_view text) {
  return score_with_cribs(*candidate.context, *candidate.node, text, candidate.depth).first.bits;
}

/// Whether the two candidates give the same output, as far as their samples show.
bool have_same_output(const Candidate& one, const Candidate& other);

/// Every key gets a fast score. Only those that come close to the best are kept, and those get an
/// exact score when they are ranked.
class CandidateSet {
 public:
  /// If `keeps_all` is set, no key is dropped.
  explicit CandidateSet(bool keeps_all = false) : keeps_all_(keeps_all) {}

  /// Implements `Task::offer`.
  double add(const Task& task, Proposal proposal, std::string_view plaintext);

  /// Returns the candidates in order of cost. Those that lack a crib come after all others.
  std::span<Candidate> ranked();

  /// Returns the best candidate that has every crib, or null.
  Candidate* best();

  /// A search that skips a text because of a limit says so here.
  std::string limit;
  /// A search for outer keys leaves them here, and each becomes a node.
  std::vector<OuterKey> outer_keys;

 private:
  bool is_close(const Candidate& candidate) const;

  std::vector<Candidate> candidates_;
  double fewest_fast_bits_ = HUGE_VAL;  ///< Among the candidates that have every crib.
  bool keeps_all_;
  double most_saved_ = 0;  ///< The highest `Score::saved` of a text that is clearly language.
  bool is_ranked_ = true;
};

}  // namespace untwist
