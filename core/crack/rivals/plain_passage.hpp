// Finds the part of an input that was plaintext already, and that a key therefore garbles.
#pragma once

#include "core/crack/candidate.hpp"
#include "core/crack/rivals/passage.hpp"

namespace untwist {

/// Returns the passage or the word that gains most by being left as it is in the ciphertext.
Passage best_plain_passage(const DecipheredText& text);

Warning garbled_plaintext_warning(const DecipheredText& text, const Passage& plain);

}  // namespace untwist
