// The `jayviru` cipher divides the text into groups of the key's length. The first positions of
// each group are inverted, with c = 25 - p + k, and the others use c = p + k.
//
// The text of the contest's problem statement inverts half of each group, but its only example
// inverts all but the last position. So the `inverted` option sets the number of inverted
// positions.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/recipe/registry.hpp"

namespace untwist::jayviru {

inline constexpr Parameter kInverted{"inverted", "all-but-last|half|N",
                                     "How many key positions are inverted"};

/// An inverted position encrypts as c = `kInversionOffset` + k - p.
inline constexpr int kInversionOffset = 25;

/// How many positions `option` inverts for a key of `length` letters. Throws `Failure` if it is
/// not `all-but-last`, `half` or a number up to `length`.
std::size_t inverted_count(const std::optional<std::string>& option, std::size_t length);

/// Throws `Failure` unless `word` consists only of letters.
std::shared_ptr<const Transform> transform_for(std::string_view word, std::size_t inverted,
                                               Direction direction);

/// `search` finds the key, and `search_inversion` finds the number of inverted positions for a
/// known key. Both are defined in jayviru_search.cpp.
std::unique_ptr<Search> search(const SearchContext& context);
std::unique_ptr<Search> search_inversion(const SearchContext& context);

/// Returns a warning that suggests a value for `--inverted`, if `sample` clearly scores as English
/// with that value but not with `key`, which uses the default.
std::optional<std::string> review_inversion(const Key& key, std::string_view sample,
                                            const LanguageModel& model, const Kernels& kernels);

}  // namespace untwist::jayviru
