// The language models that are embedded in the program. Each is loaded only on first use.
#pragma once

#include <string_view>
#include <vector>

#include "core/language/model.hpp"

namespace untwist {

/// `code` must be a language code that `--lang` accepts.
const LanguageModel& built_in_model(std::string_view code);
inline const LanguageModel& english() { return built_in_model("en"); }

/// Returns all built-in models, with English first.
std::vector<const LanguageModel*> built_in_models();

}  // namespace untwist
