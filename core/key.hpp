// A key that has been parsed, drawn or found, and is ready for use.
#pragma once

#include <memory>

#include "core/options.hpp"
#include "core/transform.hpp"

namespace untwist {

struct Key {
  KeyOptions spelling;  ///< The options that give this key.
  std::shared_ptr<const Transform> transform;
};

}  // namespace untwist
