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
  bool is_binary = false;     ///< Whether it is not text, so that only a step on bytes applies.
  /// The plaintext before `text`, which is some lines or the name of a flag with its brace.
  std::string_view title{};
  std::vector<Step> layers{};
  /// How many records the first layer divides the input into. Later layers work within each.
  std::size_t records = 1;
  /// The exact bytes of each record, if the last layer yields them or the input is binary.
  std::shared_ptr<const std::vector<std::string>> bytes{};
  /// Whether a layer has to see each record separately, so that no message may span several.
  bool separates_records = false;
  bool has_guessed_key = false;  ///< Whether a layer has a key that only the plaintext can confirm.
  /// This is added to a candidate's cost, so that the costs at different nodes are comparable.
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

  /// Whether `text` is the inside of a flag such as `name{text}`.
  bool is_in_flag() const { return title.ends_with('{'); }
  /// Returns the whole output, given what `text` decodes to.
  std::string output(std::string_view plaintext) const {
    return std::string(title).append(plaintext).append(is_in_flag() ? "}" : "");
  }
  /// Whether this is the root, and the input is text.
  bool is_text_input() const { return layers.empty() && title.empty() && !is_binary; }
  /// If the last layer reordered the text, returns the unit that it treated as one message.
  std::optional<Unit> reordered_by() const {
    if (layers.empty() || layers.back().cipher->layer_kind != LayerKind::order) return std::nullopt;
    return layers.back().key->unit;
  }
};

}  // namespace untwist
