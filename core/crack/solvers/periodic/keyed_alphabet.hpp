// The searches for a repeating key together with the order of its alphabet.

#pragma once

#include "core/crack/search.hpp"

namespace untwist {

/// Offers keys that add a word to the text in a keyed alphabet. The first pass tries the words of
/// the dictionary, and the second anneals.
void search_keyed_alphabet(const Task& task);

/// Proposes the substitution that was applied on top of a repeating key.
void propose_cipher_alphabet(const Task& task);

/// Proposes the repeating key that was applied on top of a substitution.
void propose_shifts_of_substitution(const Task& task);

}  // namespace untwist
