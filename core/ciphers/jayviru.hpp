// `jayviru`: c = 25 - p + k at the first positions of each group of the key's length, else p + k.
//
// The statement's prose inverts half of a group, but its only example inverts all but the last
// position. So the count is the option `inverted`.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/recipe/registry.hpp"

namespace untwist::jayviru {

inline constexpr Parameter kInverted{"inverted", "all-but-last|half|N",
                                     "How many key positions invert"};

/// An inverted position is c = `kInversionOffset` + k - p.
inline constexpr int kInversionOffset = 25;

/// How many positions `option` inverts for a key of `length` letters. Throws `Failure` if it is
/// not `all-but-last`, `half` or a number up to `length`.
std::size_t inverted_count(const std::optional<std::string>& option, std::size_t length);

/// Throws `Failure` unless `word` is letters only.
std::shared_ptr<const Transform> transform_for(std::string_view word, std::size_t inverted,
                                               Direction direction);

/// In jayviru_search.cpp: the search for the key, and for the count where the key is known.
std::unique_ptr<Search> search(const SearchContext& context);
std::unique_ptr<Search> search_inversion(const SearchContext& context);

/// Names the `--inverted` under which `sample` clearly reads as English, if it does not under
/// `key`, which has the default.
std::optional<std::string> review_inversion(const Key& key, std::string_view sample,
                                            const LanguageModel& model, const Kernels& kernels);

}  // namespace untwist::jayviru
