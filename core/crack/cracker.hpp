// Finds the key of a ciphertext, and its cipher and language too if need be.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/crack/panel.hpp"
#include "core/executor.hpp"

namespace untwist {

/// Any number of threads may use it at once. A search throws `Stopped` if its helpers ask for that.
class Cracker {
 public:
  /// `names` is "auto", or ciphers separated by commas. Throws `Failure` if the options do not fit
  /// them. The first of `models` is the likeliest, and they must outlive this.
  Cracker(std::string_view names, const SearchOptions& options,
          std::vector<const LanguageModel*> models, const Kernels& kernels = best_kernels());
  Cracker(std::string_view names, const SearchOptions& options, const LanguageModel& model)
      : Cracker(names, options, {&model}) {}

  /// The best candidates for `text`, whose lines are separated by LF. Only a crib can leave none.
  std::vector<Candidate> operator()(std::string_view text, const Executor& executor = {}) const;
  /// The same if the quick searches settle it. Otherwise a wide sample could tell more.
  std::optional<std::vector<Candidate>> at_a_glance(std::string_view text,
                                                    const Executor& executor = {}) const;

  /// The same for a text that has to be quick, and may be plain whatever the ciphers are.
  std::vector<Candidate> one_of_many(std::string_view text, const Executor& executor = {}) const;
  /// The best of those, without any crib. Of the slow searches and the layers, only those of
  /// `in_use` are tried.
  Candidate second_opinion(std::string_view text, const Candidate& in_use,
                           const Executor& executor = {}) const;

  std::span<const LanguageModel* const> models() const { return models_; }

 private:
  Errand errand_for(std::string_view text, const Executor& executor) const;
  std::optional<std::vector<Candidate>> crack(const Errand& errand) const;
  /// The one that has most letters of `text`.
  const Panel& panel_for(std::string_view text) const;

  std::vector<const LanguageModel*> models_;
  std::vector<Panel> panels_;
  Proposal plain_;  ///< Stands for a text that needs no key.
  std::optional<Crib> crib_;
};

}  // namespace untwist
