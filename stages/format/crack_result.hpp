// What `crack` has found for one input or line. The front ends put it into words.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "core/recipe/recipe.hpp"
#include "stages/select/options.hpp"

namespace untwist {

struct CrackResult {
  std::shared_ptr<const Recipe> recipe;  ///< Its last step is the cipher inside all layers.
  FieldOptions fields;                   ///< With these, `decode` gives the same output as `crack`.
  bool has_title;  ///< The header of `fields` includes plain lines that the search has found.
  double confidence;
  std::string_view language;
  /// Later lines may still tell more of the key, so this is reported only when the input ends.
  bool is_provisional = false;
};

}  // namespace untwist
