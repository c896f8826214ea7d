// A node of the search: a partial recipe, and the text that it produces.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/recipe/recipe.hpp"

namespace untwist {

/// The number of bytes at the start of a text that are scored.
inline constexpr std::size_t kCrackSample = 4096;

/// The number of bytes that the expensive searches see. A transposition needs its whole message.
inline constexpr std::size_t kWideSample = 256 << 10;

/// The root is the input. Every other node has a title or some layers removed from it.
struct Node {
  std::string_view text;      ///< Lines separated by LF. They may be very long.
  bool is_truncated = false;  ///< Whether the input goes on after `text`.
  std::string_view title{};   ///< The plaintext lines above `text`.
  std::vector<Step> layers{};
  /// How many records the first layer divides the input into. Later layers work within each.
  std::size_t records = 1;
  /// What a candidate's cost needs added to be comparable with those at other nodes.
  double bits = 0;
  /// The cost of a candidate that explains nothing here. It is the search's estimate for the node.
  double noise_bits = 0;
  std::shared_ptr<const std::string> storage{};  ///< Owns `text`, unless that is part of the input.

  std::string_view sample() const { return text.substr(0, kCrackSample); }

  /// Returns the sample with the rest of its last line.
  std::string_view sample_lines() const {
    return text.substr(0, text.find('\n', kCrackSample - 1));
  }

  /// Returns up to `kWideSample` bytes, in whole lines if that is possible.
  std::string_view wide_sample() const {
    if (text.size() <= kWideSample) return text;
    const std::size_t end = text.rfind('\n', kWideSample);
    return text.substr(0, end >= kCrackSample && end <= kWideSample ? end : kWideSample);
  }

  /// If the last layer reordered the text, returns the unit that it treated as one message.
  std::optional<Unit> reordered_by() const {
    if (layers.empty() || layers.back().cipher->layer_kind != LayerKind::order) return std::nullopt;
    return layers.back().key->unit;
  }
};

}  // namespace untwist
