// The models that are part of the program. Each costs nothing until it is used.
#pragma once

#include <string_view>
#include <vector>

#include "core/language/model.hpp"

namespace untwist {

/// `code` is one that `--lang` takes.
const LanguageModel& built_in_model(std::string_view code);
inline const LanguageModel& english() { return built_in_model("en"); }

/// All of them, with English first.
std::vector<const LanguageModel*> built_in_models();

}  // namespace untwist
