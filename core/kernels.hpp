// The byte loops, as one table of functions for each instruction set.
//
// Every input and output needs `kPadding` bytes after it, and the two must not overlap.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "core/key.hpp"

namespace untwist {

struct ScanSummary {
  std::size_t line_ends = 0;
  bool has_cr = false;
  bool ascii = true;
};

/// Text cut into consecutive pieces: piece i is [bounds[i], bounds[i + 1]).
using Bounds = std::span<const char* const>;

struct Kernels {
  std::string_view name;

  /// Stores the address after each LF and each CR. `starts` needs room for `text.size()` plus
  /// `kPadding` of them.
  ScanSummary (*scan)(std::string_view text, const char** starts);

  void (*substitute)(const Substitution& key, std::string_view text, char* out);

  /// How many characters of `text` move the key on.
  std::size_t (*count_moves)(const Periodic& key, std::string_view text);

  /// Maps each piece with the key at `position`, and returns the position after the last piece.
  /// `ascii` promises that no byte is over 0x7F.
  std::size_t (*rotate)(const Periodic& key, Bounds pieces, std::size_t position, bool ascii,
                        char* out);

  /// Decodes one `twist` message. Returns false, with rubbish in `out`, if it has a foreign
  /// character or its length shares a factor with the key.
  bool (*untwist)(std::uint64_t key, std::string_view message, char* out);
};

/// Plain loops: the definition of what the vector kernels must give.
extern const Kernels plain_kernels;

/// The kernels that this CPU can run, fastest first. The plain ones come last.
std::span<const Kernels* const> available_kernels();

/// The kernels called `name`, or the fastest for "auto". Throws `Failure` if there are none.
const Kernels& find_kernels(std::string_view name);

}  // namespace untwist
