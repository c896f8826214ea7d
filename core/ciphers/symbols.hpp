// Declarations shared by `symbols` and its key search.

#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/crack/framing.hpp"

namespace untwist::symbols {

/// Returns the entry of a key in which `symbol` stands for `character`, with a space before it.
std::string key_entry(std::string_view symbol, std::string_view character);

/// One way in which a text divides into symbols.
struct Division {
  Framing framing;
  std::vector<std::string> symbols{};  ///< The distinct ones. Numbers are in numeric order.
  std::vector<std::uint8_t> text{};    ///< The index of each symbol of the text.
  std::vector<std::size_t> counts{};   ///< How often each of `symbols` occurs.
  char separator = 0;                  ///< The punctuation after most symbols, if there is any.

  /// Returns the key in which each symbol stands for the character with the same index.
  std::string key(std::span<const std::string_view> characters) const;
};

/// Returns the plausible divisions of the task's text.
std::vector<Division> divisions(const Task& task);

void search(const Task& task);

/// Proposes the key that gives the symbols the letters in their natural order, since another cipher
/// may be beneath them.
void outer_search(const Task& task);

/// Returns the keys that turn two to four symbols into those of a code, such as dots and dashes.
std::vector<FoundKey> keys_around_code(const SearchContext& context, const Node& node);

}  // namespace untwist::symbols
