// The quickest test of whether a text still reads, for use at the speed of decoding.
#pragma once

#include <string_view>
#include <vector>

#include "core/language/model.hpp"

namespace untwist {

/// The runs of three letters that are common in a language, or that a sample has.
class Familiar {
 public:
  Familiar(const LanguageModel& model, std::string_view sample);

  /// Whether, at some point of `text`, clearly more than two in three so far have been. It reads no
  /// further.
  bool knows(std::string_view text) const;

 private:
  /// Calls `visit` with the place of each run, while that returns true.
  template <typename Visit>
  void for_each_run(std::string_view text, Visit visit) const;

  const Alphabet* letters_;
  int width_;  ///< The bits of a letter's index.
  std::vector<bool> runs_;
};

}  // namespace untwist
