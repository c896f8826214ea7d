// Learns a few sequences of three bytes, of which nearly every line of a log has one.
#pragma once

#include <optional>
#include <string_view>

#include "core/kernels/trigram_set.hpp"

namespace untwist {

/// Returns trigrams of ASCII that a line of `text` is unlikely to keep under a wrong key or a
/// transposition. Returns nothing if too many lines would have none of them, or if most lines have
/// no digit, as in prose.
std::optional<TrigramSet> common_trigrams(std::string_view text);

}  // namespace untwist
