// Finds the codes that a text is written in, such as base64, even beneath a simple cipher.

#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/crack/search.hpp"

namespace untwist {

/// A quick test. The output of a code has few distinct characters, or hardly any spaces.
bool may_be_code(std::string_view text);

/// Returns a node for each of the codes among `layers` in which `parent` is valid. Their costs
/// still need `with_estimate`.
std::vector<Node> without_codes(const Node& parent, std::span<const SearchContext> layers);

/// Returns the likeliest decoding of `input` in any code. Prose is valid in some codes too, so
/// binary data counts only if the input looks like a code.
std::optional<Node> likeliest_decoding(const Node& input, const LanguageModel& model);

/// Returns the nodes in which one of `Cipher::keys_around_code` and then a code have been removed,
/// if that gives something likelier than `parent` and than its own decodings.
std::vector<Node> without_key_and_code(const Node& parent, std::span<const SearchContext> layers);

}  // namespace untwist
