// Chooses among the answers of searches that were ranked apart, on different views of one text.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "core/search/candidate.hpp"

namespace untwist {

/// Whether no other search need be asked.
bool is_clear(const Candidate& best);

class Standings {
 public:
  /// `text` is the whole, with any title.
  Standings(std::string_view text, const LanguageModel& model) : text_(text), model_(&model) {}

  /// Takes a ranking's candidates. It took `view_bits` to name their title and layers.
  void add(std::vector<Candidate> found, double view_bits);

  bool empty() const { return entries_.empty(); }
  bool has_clear_leader() const { return !empty() && is_clear(entries_[leader_].candidate); }

  /// The best first, one for each plaintext.
  std::vector<Candidate> finish(std::size_t wanted) &&;

 private:
  struct Entry {
    Candidate candidate;
    double bits;     ///< Of the whole explanation, on one scale for all.
    bool is_answer;  ///< The best of its ranking.
  };

  bool beats_leader(const Entry& entry) const;

  std::string_view text_;
  const LanguageModel* model_;
  std::vector<Entry> entries_;
  std::size_t leader_ = 0;
};

}  // namespace untwist
