// The result of `crack` for one input or line. The front ends format it for the user.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "core/recipe/recipe.hpp"
#include "stages/select/options.hpp"

namespace untwist {

struct CrackResult {
  std::shared_ptr<const Recipe> recipe;  ///< The last step is the innermost cipher.
  FieldOptions fields;  ///< The options with which `decode` gives the same output as `crack`.
  /// Whether `fields.header` includes unencrypted leading lines that the search detected.
  bool has_title;
  double confidence;
  std::string_view language;
  /// Whether later lines may reveal more of the key. If so, the result is reported only when the
  /// input ends.
  bool is_provisional = false;
};

}  // namespace untwist
