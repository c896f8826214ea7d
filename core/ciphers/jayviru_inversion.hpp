// Which count of inverted positions a `jayviru` text was made with, given its key.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "core/key.hpp"

namespace untwist {

/// What it takes to name `count`: the statement's two readings are the likeliest.
double inversion_bits(std::size_t count, std::size_t length);

/// Names the `--inverted` under which `sample` clearly reads as English, if it does not under
/// `key`, which has the default. It is quick where the default is right.
std::optional<std::string> review_inversion(const Key& key, std::string_view sample,
                                            const LanguageModel& model);

}  // namespace untwist
