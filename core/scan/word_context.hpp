// Decides how much of a line belongs to the find of a word.
#pragma once

#include <optional>
#include <string_view>

#include "core/scan/finding.hpp"

namespace untwist {

// In both functions, `hit` is the word's place within `text`.

/// Returns the word with the characters that are joined to it, as in `password=secret`.
Finding with_plain_context(std::string_view text, std::string_view hit);

/// Returns the word with as much of its line as `step` makes likelier. Returns nothing if the
/// word may have come about by chance, as a short one does under some key in most lines.
std::optional<Finding> with_deciphered_context(std::string_view text, std::string_view hit,
                                               const Step& step, double key_bits);

}  // namespace untwist
