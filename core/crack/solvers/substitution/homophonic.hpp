// The search for a substitution in which several symbols may stand for one letter.

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/crack/search.hpp"
#include "core/crack/solvers/substitution/cryptogram.hpp"

namespace untwist {

struct Homophones {
  Arrangement letters;  ///< The letter of each symbol.
  double bits;
  Uncertainty uncertainty{};
};

/// Returns the best keys for `text`, which has the index of each symbol. `known` has an element for
/// each symbol.
std::vector<Homophones> find_homophones(const Task& task, std::span<const std::uint8_t> text,
                                        const Pins& known);

}  // namespace untwist
