// Applies one transform to the lines of a text.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/kernels/kernels.hpp"
#include "core/recipe/cipher.hpp"
#include "core/recipe/text_mapper.hpp"

namespace untwist {

/// Returns nothing if a line is bad.
inline std::optional<std::string> map_lines(const Transform& transform, std::string_view text,
                                            const Kernels& kernels = best_kernels()) {
  TextMapper mapper(text, kernels);
  const std::string_view results = mapper.map(transform);
  return mapper.was_good() ? std::optional<std::string>(results) : std::nullopt;
}

/// Does the same, but takes `text` as one message if `cipher` would take an input so.
inline std::optional<std::string> map_input(const Cipher& cipher, const Transform& transform,
                                            std::string_view text,
                                            const Kernels& kernels = best_kernels()) {
  if (!cipher.takes_whole_input()) return map_lines(transform, text, kernels);
  Buffer result;
  const std::unique_ptr<Stream> stream = transform.stream(best_kernels());
  if (!stream->write(text, result) || !stream->finish(result)) return std::nullopt;
  return std::string(result.view());
}

}  // namespace untwist
