// Finds the key of a ciphertext and, if necessary, its cipher and language.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/crack/panel.hpp"
#include "core/executor.hpp"

namespace untwist {

/// Any number of threads may use a `Cracker` at once. A search throws `Stopped` if its executor
/// requests a stop.
class Cracker {
 public:
  /// `names` is "auto" or a comma-separated list of ciphers. Throws `Failure` if the options do not
  /// apply to those ciphers. The first of `models` is the most likely language. The models must
  /// outlive this object.
  Cracker(std::string_view names, const SearchOptions& options,
          std::vector<const LanguageModel*> models, const Kernels& kernels = best_kernels());
  Cracker(std::string_view names, const SearchOptions& options, const LanguageModel& model)
      : Cracker(names, options, {&model}) {}

  /// Returns the best candidates for `text`, whose lines are separated by LF. The result can be
  /// empty only if there is a crib.
  std::vector<Candidate> operator()(std::string_view text, const Executor& executor = {}) const;
  /// Like `operator()`, if the fast searches are conclusive. Otherwise returns `nullopt`, and the
  /// caller should try again with a larger sample.
  std::optional<std::vector<Candidate>> crack_fast(std::string_view text,
                                                   const Executor& executor = {}) const;

  /// Like `operator()`, but in fast mode, for one of many texts. The text may be plaintext,
  /// whichever ciphers were named.
  std::vector<Candidate> crack_line(std::string_view text, const Executor& executor = {}) const;
  /// Returns the best candidate in fast mode, ignoring any crib. The only expensive searches and
  /// layers that it tries are those of `in_use`.
  Candidate search_alternative(std::string_view text, const Candidate& in_use,
                               const Executor& executor = {}) const;

  std::span<const LanguageModel* const> models() const { return models_; }

 private:
  Errand errand_for(std::string_view text, const Executor& executor) const;
  std::optional<std::vector<Candidate>> crack(const Errand& errand) const;
  /// Returns the language group whose alphabet covers the most letters of `text`.
  const Panel& panel_for(std::string_view text) const;

  std::vector<const LanguageModel*> models_;
  std::vector<Panel> panels_;
  Proposal plain_;  ///< The identity key, for a text that is already plaintext.
  std::optional<Crib> crib_;
};

}  // namespace untwist
