// Whether an alphabet suits a text.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/alphabet.hpp"

namespace untwist {

/// A warning if `text` has letters that `alphabet` lacks only by their case, or mostly letters that
/// it lacks altogether. An alphabet without any letter is plainly not meant for them.
std::optional<std::string> lacking_letters(const Alphabet& alphabet, std::string_view text);

}  // namespace untwist
