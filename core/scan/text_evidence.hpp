// Decides whether decoded bytes are text, or only happen to be printable.
#pragma once

#include <cstddef>
#include <string_view>

#include "core/recipe/scan_traits.hpp"

namespace untwist {

/// Counts the ASCII control characters other than tabs and line endings.
std::size_t count_controls(std::string_view text);

/// Whether `bytes` are UTF-8 in which at most one byte in eight is such a control character.
bool is_readable(std::string_view bytes);

// The next two return the bits that the start of a readable text saves over random bytes. By
// Kraft's inequality, at most one random sequence in 2^t saves t bits.

/// The text may be in any language, or be a random password.
double saving_as_text(std::string_view decoded);
/// The text was chosen among many keys, which all give bytes that are equally uneven. So it needs
/// words, and the result is minus infinity without them.
double saving_as_language(std::string_view decoded);

/// Returns what the start of `digits` saves as it stands over random digits, for example because it
/// is a name or a decimal number. Its decoding has to save that much more.
double saving_as_written(std::string_view digits, const DigitSyntax& syntax);

}  // namespace untwist
