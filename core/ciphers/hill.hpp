// What `hill` shares with its search.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "core/crack/search.hpp"

namespace untwist::hill {

inline constexpr int kModulus = 26;

/// Four or nine numbers below the modulus, by rows.
using Matrix = std::vector<int>;

std::optional<Matrix> inverse_of(const Matrix& matrix);

/// As `--key` takes it.
std::string spell(const Matrix& matrix);

void search(const SearchContext& context, const Task& task, Ranking& ranking);

}  // namespace untwist::hill
