// The search for a word key. Letter frequencies alone say how likely each length and way of
// stepping is, and the likeliest few are then solved.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "core/crack/search.hpp"
#include "core/crack/solvers/word/shifts.hpp"
#include "core/crack/stepping.hpp"

namespace untwist {

/// What a cipher's keys can be like.
struct WordKeys {
  struct Spelling {
    KeyOptions options;
    double bits = 0;  ///< What it takes to name anything besides the word and the stepping.
  };

  Alphabet alphabet;
  std::vector<Stepping> steppings;  ///< Of two that a text cannot tell apart, the first is taken.
  std::function<std::vector<KeyForm>(std::size_t length)> forms;
  /// The options that give these encryptions, one for each position.
  std::function<Spelling(std::span<const Affine> maps, const Stepping& way)> spell;
  std::size_t shortest = 1;
  std::size_t most_solved = 12;  ///< Of the lengths, steppings and forms together.
};

std::unique_ptr<Search> periodic_search(const SearchContext& context, WordKeys keys);

}  // namespace untwist
