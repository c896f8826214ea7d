// `jayviru`: c = 25 - p + k at the first positions of each group of the key's length, else p + k.
//
// The statement's prose inverts half of a group, but its only example inverts all but the last
// position. So the count is the option `inverted`.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "core/cipher.hpp"

namespace untwist::jayviru {

/// How many positions `option` inverts for a key of `length` letters. Throws `Failure` if it is
/// not `all-but-last`, `half` or a number up to `length`.
std::size_t inverted_count(const std::optional<std::string>& option, std::size_t length);

/// The plainest option that gives `count`: none for the default.
std::optional<std::string> inverted_option(std::size_t count, std::size_t length);

Key make_key(const KeyOptions& options, Direction direction);

}  // namespace untwist::jayviru
