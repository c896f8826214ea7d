// Applies one transform to the lines of a text.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/recipe/text_mapper.hpp"

namespace untwist {

/// Returns nothing if a line is bad.
inline std::optional<std::string> map_lines(const Transform& transform, std::string_view text,
                                            const Kernels& kernels = best_kernels()) {
  TextMapper mapper(text, kernels);
  const std::string_view results = mapper.map(transform);
  return mapper.was_good() ? std::optional<std::string>(results) : std::nullopt;
}

}  // namespace untwist
