// Whether an alphabet suits a text.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/text/alphabet.hpp"

namespace untwist {

/// A warning if `text` has a letter that `alphabet` lacks only by its case.
std::optional<std::string> lacking_case(const Alphabet& alphabet, std::string_view text);

/// A warning if `text` has a combining accent that stays apart, but would not on another symbol.
std::optional<std::string> loose_accent(const Alphabet& alphabet, std::string_view text);

/// A warning if it lacks most letters of `text`. One without any letter is plainly not meant for
/// them.
std::optional<std::string> lacking_letters(const Alphabet& alphabet, std::string_view text);

}  // namespace untwist
