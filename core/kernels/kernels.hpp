// The byte loops, as one table of functions for each instruction set.
//
// Every input and output needs `kPadding` bytes after it, and the two must not overlap.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "core/ciphers/transforms/periodic.hpp"
#include "core/ciphers/transforms/substitution.hpp"
#include "core/kernels/ascii_set.hpp"
#include "core/kernels/page.hpp"

namespace untwist {

struct ScanSummary {
  std::size_t line_ends = 0;
  bool has_cr = false;
  bool ascii = true;
};

/// Those that take messages write each result and an LF after it.
struct Kernels {
  std::string_view name;

  /// Stores the address after each LF and each CR. `starts` needs room for `text.size()` plus
  /// `kPadding` of them.
  ScanSummary (*scan)(std::string_view text, const char** starts);

  /// Counts the LFs, which is much quicker than to locate them where they are many. Gives up on
  /// text with a CR or a byte over 0x7F.
  std::optional<std::size_t> (*count_lines)(std::string_view text);

  /// Stores a bit for each byte of `text`, the first one lowest, which says whether it is one of
  /// the two. It fills whole words, whose bits beyond the text mean nothing.
  void (*mark)(char one, char other, std::string_view text, std::uint64_t* words);

  /// How many bytes at the start of `text` are in the set.
  std::size_t (*span)(const AsciiSet& set, std::string_view text);

  /// How many runs of the set's bytes `text` has: its words, if the set is the letters.
  std::size_t (*count_runs)(const AsciiSet& set, std::string_view text);

  /// Maps each message with the one of `keys` that its own `key` picks.
  void (*substitute)(std::span<const Substitution> keys, std::span<const Message> messages,
                     char* out);

  /// `out` is a copy of `text`, and gets the flips of `page`.
  void (*flip_page)(const Page& page, std::string_view text, char* out);

  /// How many characters of `text` move the key on.
  std::size_t (*count_moves)(const Periodic& key, std::string_view text);

  /// Maps the messages with the key at `position`, and returns the position for the next one.
  /// `ascii` promises that no byte is over 0x7F.
  std::size_t (*rotate)(const Periodic& key, std::span<const Message> messages,
                        std::size_t position, bool ascii, char* out);

  /// Writes `text[origins[i]]` for each place i of a text of up to `kPadding` bytes. There are that
  /// many origins, and those beyond the text are 0.
  void (*permute)(const std::uint8_t* origins, std::string_view text, char* out);

  /// Maps each message with its own key, and marks the bad ones. Returns the end of the output.
  char* (*twist)(Direction direction, std::span<Message> messages, char* out);
};

/// Plain loops: the definition of what the vector kernels must give.
extern const Kernels plain_kernels;

/// The kernels that this CPU can run, fastest first. The plain ones come last.
std::span<const Kernels* const> available_kernels();
inline const Kernels& best_kernels() { return *available_kernels().front(); }

/// The kernels called `name`, or the fastest for "auto". Throws `Failure` if there are none.
const Kernels& find_kernels(std::string_view name);

}  // namespace untwist
