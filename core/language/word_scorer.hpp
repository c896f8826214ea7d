// Scores a text as a sequence of tokens, each followed by a gap. A token is a word, a number or an
// identifier. A token that follows the same neighbour as it did before is free, so the template of
// a log counts as evidence only once.
#pragma once

#include <string_view>

#include "core/language/score.hpp"

namespace untwist {

struct WordScore {
  Score score;
  double other_bits = 0;  ///< The part of both costs that is not for letters or word lengths.
  bool has_foreign_letters = false;  ///< Letters that the model lacks are priced as random ones.
};

WordScore score_tokens(const LanguageModel& model, std::string_view text, Depth depth);

}  // namespace untwist
