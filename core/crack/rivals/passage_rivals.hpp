// The rivals in which a key is right for most of a text, but not for one passage of it.
#pragma once

#include "core/crack/rivals/passage.hpp"
#include "core/crack/rivals/rival.hpp"

namespace untwist {

/// Adds the likeliest passage that is in a code, the likeliest that was plaintext already, and the
/// likeliest that has another shift or an unknown cipher.
void add_passage_rivals(const DecipheredText& text, Rivals& rivals);

}  // namespace untwist
