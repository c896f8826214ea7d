// Declarations shared by `hill` and its key search.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "core/crack/search.hpp"

namespace untwist::hill {

inline constexpr int kModulus = 26;

/// A 2x2 or 3x3 matrix in row-major order. Its entries are less than the modulus.
using Matrix = std::vector<int>;

std::optional<Matrix> inverse_of(const Matrix& matrix);

/// Formats `matrix` as a value for `--key`.
std::string spell(const Matrix& matrix);

void search(const Task& task);

}  // namespace untwist::hill
