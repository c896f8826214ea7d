// A wrapper that preserves paragraph boundaries, whatever the cipher does to the text.
#pragma once

#include <memory>

#include "core/recipe/transform.hpp"

namespace untwist {

/// Returns a transform that copies blank lines and passes all other messages to `inner`, which must
/// not be stateful. When encoding, a message is invalid if its ciphertext contains a blank line,
/// because it would be read back as two paragraphs.
std::shared_ptr<const Transform> by_paragraphs(std::shared_ptr<const Transform> inner,
                                               Direction direction);

}  // namespace untwist
