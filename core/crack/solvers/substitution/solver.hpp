// The search for an arbitrary permutation of the alphabet (a monoalphabetic substitution key).
#pragma once

#include <string_view>
#include <vector>

#include "core/crack/framing.hpp"
#include "core/crack/solvers/substitution/cryptogram.hpp"

namespace untwist {

/// Returns the best alphabets for `text`, which is used instead of the task's own text. Each
/// alphabet is written as a keyword. `known` may be empty.
std::vector<FoundKey> find_alphabets(const Task& task, std::string_view text,
                                     const Alphabet& alphabet, KeyedSide keyed, Pins known = {});

}  // namespace untwist
