// Checks whether an alphabet suits a text.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/text/alphabet.hpp"

namespace untwist {

/// Returns a warning if `text` has a letter that `alphabet` contains only in the other case.
std::optional<std::string> lacking_case(const Alphabet& alphabet, std::string_view text);

/// Returns a warning if `alphabet` lacks most letters of `text`. An alphabet without any letters
/// gets no warning, since it is clearly not meant for letters.
std::optional<std::string> lacking_letters(const Alphabet& alphabet, std::string_view text);

}  // namespace untwist
