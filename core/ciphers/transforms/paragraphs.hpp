// Keeps paragraphs apart, whatever the cipher does to them.
#pragma once

#include <memory>

#include "core/recipe/transform.hpp"

namespace untwist {

/// Copies the blank lines, and gives the other messages to `inner`, whose key must not run on. A
/// ciphertext that would be read back as two paragraphs makes its message bad.
std::shared_ptr<const Transform> by_paragraphs(std::shared_ptr<const Transform> inner,
                                               Direction direction);

}  // namespace untwist
