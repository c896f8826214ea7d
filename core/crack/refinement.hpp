// For a key that a sample can fix only in part, so that later messages tell more of it.
#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "core/recipe/key.hpp"

namespace untwist {

class Refinement {
 public:
  struct Step {
    /// It decodes all earlier messages as before. Null if none fits.
    std::shared_ptr<const Key> key{};
    std::string_view doubt{};  ///< Empty if there is none.
  };

  virtual ~Refinement() = default;

  /// Whether the keys that fit so far differ on `message`.
  virtual bool is_open(std::string_view message) const = 0;
  /// Chooses among them by such a message.
  virtual Step settle(std::string_view message) = 0;
};

/// Takes the text in which the key was found.
using MakeRefinement = std::function<std::unique_ptr<Refinement>(std::string_view sample)>;

}  // namespace untwist
