// Makes a node of the search from its parent and one more step.

#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/crack/framing.hpp"

namespace untwist {

/// Whether decoded bytes look like text. Ordinary letters are valid base64 too, but they decode to
/// binary data.
bool is_mostly_text(std::string_view bytes);

/// Returns the number of different bytes in `text`.
std::size_t count_distinct(std::string_view text);

/// Whether `text` repeats a small set of characters, as hexadecimal and Morse do.
bool has_few_characters(std::string_view text);

/// Returns the lines that the later steps of a recipe see in the results of several records.
std::string as_lines(std::span<const std::string> results);

/// Returns `parent` decoded by `layer` with `key`, or `nullopt` if invalid messages make up more
/// than 5% of it. The costs of the result still need `with_estimate`.
std::optional<Node> with_layer_removed(const Node& parent, const SearchContext& layer,
                                       const Framing& framing, FoundKey key = {});

/// Returns the cost of `bytes` under a code that learns their frequencies.
double byte_noise_bits(std::string_view bytes);

/// Returns the cost of the sample of `node` if it is random, without the cost of its layers.
double sample_noise_bits(const Node& node, const LanguageModel& model);

/// Completes the costs of a new node, so that they are comparable with those of its parent.
Node with_estimate(Node child, const Node& parent, const LanguageModel& model);

}  // namespace untwist
