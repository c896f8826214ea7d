// Keys that give the columns of a row their turns: a word, or the turns as numbers.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/recipe/key_options.hpp"

namespace untwist {

/// The columns, from 0, in the order in which they are read.
using ColumnOrder = std::vector<std::size_t>;

/// A word's symbols go by the order of the alphabet if that has them all, or else by that of digits
/// and letters. Ties go from the left. Throws `Failure` for any other key.
ColumnOrder parse_column_order(const KeyOptions& options);

/// `turns` count from 0, and the key from 1.
std::string spell_turns(std::vector<std::size_t> turns);

}  // namespace untwist
