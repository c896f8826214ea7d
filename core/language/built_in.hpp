// The models that are part of the program. Each costs nothing until it is used.
#pragma once

#include <string_view>
#include <vector>

#include "core/language/model.hpp"

namespace untwist {

const LanguageModel& english();

}  // namespace untwist
