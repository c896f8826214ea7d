// The search for a cipher alphabet in any order.
#pragma once

#include <string_view>
#include <vector>

#include "core/crack/framing.hpp"
#include "core/crack/solvers/substitution/cryptogram.hpp"

namespace untwist {

/// The best for `text`, which stands in for the task's own, each as its shortest keyword.
std::vector<FoundKey> find_alphabets(const SearchContext& context, const Task& task,
                                     std::string_view text, const Alphabet& alphabet,
                                     Keyed keyed = Keyed::cipher_side);

}  // namespace untwist
