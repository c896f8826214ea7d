// A test of whether a text still looks like plaintext, fast enough to run during decoding.
#pragma once

#include <string_view>
#include <vector>

#include "core/language/model.hpp"

namespace untwist {

/// The set of trigrams that are common in a language or that occur in a sample.
class Familiar {
 public:
  Familiar(const LanguageModel& model, std::string_view sample);

  /// Whether, in some prefix of `text`, clearly more than two thirds of the trigrams are in the
  /// set. The scan stops at the first such prefix.
  bool knows(std::string_view text) const;

 private:
  /// Calls `visit` with the index of each trigram of `text`, until `visit` returns false.
  template <typename Visit>
  void for_each_run(std::string_view text, Visit visit) const;

  const Alphabet* letters_;
  int width_;  ///< The number of bits in a letter's index.
  std::vector<bool> runs_;
};

}  // namespace untwist
