// The search for a periodic key (a keyword). It ranks each combination of key length and stepping
// by letter frequencies alone, and then solves the most likely few.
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

/// Describes the key space of a periodic cipher.
struct WordKeys {
  struct Spelling {
    KeyOptions options;
    double bits = 0;  ///< The cost of specifying anything other than the keyword and the stepping.
  };

  Alphabet alphabet;
  /// If the text cannot distinguish two steppings, the earlier one is used.
  std::vector<Stepping> steppings;
  std::function<std::vector<KeyForm>(std::size_t length)> forms;
  /// Returns the key options that produce the encryption `maps`, one map per key position.
  std::function<Spelling(std::span<const Affine> maps, const Stepping& way)> spell;
  std::size_t shortest = 1;
};

std::unique_ptr<Search> periodic_search(const SearchContext& context, WordKeys keys);

}  // namespace untwist
