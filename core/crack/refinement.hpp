// Refines a key that the sample determines only in part, as later messages reveal more of it.
#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "core/recipe/key.hpp"

namespace untwist {

class Refinement {
 public:
  struct Resolution {
    /// The refined key, which decodes all earlier messages as before. Null if no key fits.
    std::shared_ptr<const Key> key{};
    std::string_view warning{};  ///< A warning, or empty if there is none.
  };

  virtual ~Refinement() = default;

  /// Whether the keys that are consistent with the text so far decode `message` differently.
  virtual bool is_ambiguous(std::string_view message) const = 0;
  /// Chooses among those keys, using a message for which `is_ambiguous` is true.
  virtual Resolution resolve(std::string_view message) = 0;
};

/// Creates a `Refinement` from the text in which the key was found.
using MakeRefinement = std::function<std::unique_ptr<Refinement>(std::string_view sample)>;

}  // namespace untwist
