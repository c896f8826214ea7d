// Finds the key of a ciphertext, and the cipher too if need be.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/search/helpers.hpp"
#include "core/search/roster.hpp"

namespace untwist {

/// Any number of threads may use it at once. A search throws `Stopped` if its helpers ask for that.
class Cracker {
 public:
  /// `names` is "auto", or ciphers parted by commas. Throws `Failure` if the options do not fit
  /// them. `model` must outlive this.
  Cracker(std::string_view names, SearchOptions options, const LanguageModel& model,
          const Kernels& kernels = best_kernels());

  /// The best candidates for `text`, whose lines are parted by LF. Only a crib can leave none.
  std::vector<Candidate> operator()(std::string_view text, const Helpers& helpers = {}) const;
  /// The same if the quick searches settle it. Otherwise a wide sample could tell more.
  std::optional<std::vector<Candidate>> at_a_glance(std::string_view text,
                                                    const Helpers& helpers = {}) const;

  /// The same for a text that has to be quick, and may be plain whatever the ciphers are.
  std::vector<Candidate> one_of_many(std::string_view text, const Helpers& helpers = {}) const;
  /// The best of those, without any crib. Of the slow searches and the layers, only those of
  /// `in_use` are tried.
  Candidate second_opinion(std::string_view text, const Candidate& in_use,
                           const Helpers& helpers = {}) const;

  const LanguageModel& model() const { return *context_.model; }

 private:
  Puzzle puzzle_of(std::string_view text, bool hasty) const;
  std::vector<Candidate> search_quickly(std::string_view text, const Helpers& helpers) const;
  void try_title(const Puzzle& whole, std::vector<Candidate>& best, const Helpers& helpers) const;
  bool is_settled(const std::vector<Candidate>& best) const;

  SearchContext context_;  ///< Without a cipher.
  Roster roster_;
  Proposal plain_;  ///< Stands for a text that needs no key.
  std::optional<Crib> crib_;
};

}  // namespace untwist
