// The byte loops, as one table of functions for each instruction set.
//
// Every input and output needs `kPadding` bytes after it, and the two must not overlap.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "core/ciphers/twist.hpp"
#include "core/key.hpp"

namespace untwist {

struct ScanSummary {
  std::size_t line_ends = 0;
  bool has_cr = false;
  bool ascii = true;
};

/// Text cut into consecutive pieces: piece i is [bounds[i], bounds[i + 1]).
using Bounds = std::span<const char* const>;

struct SubstitutionMessage {
  const Substitution* key;
  std::string_view text;
};

struct TwistMessage {
  std::uint64_t key;
  std::string_view text;
};

/// Those that take a list do so because setting up costs as much as a short message does.
struct Kernels {
  std::string_view name;

  /// Stores the address after each LF and each CR. `starts` needs room for `text.size()` plus
  /// `kPadding` of them.
  ScanSummary (*scan)(std::string_view text, const char** starts);

  /// Counts the LFs, which is much quicker than to locate them where they are many. Gives up on
  /// text with a CR or a byte over 0x7F.
  std::optional<std::size_t> (*count_lines)(std::string_view text);

  /// Writes each result and an LF after it.
  void (*substitute_each)(std::span<const SubstitutionMessage> messages, char* out);

  /// How many characters of `text` move the key on.
  std::size_t (*count_moves)(const Periodic& key, std::string_view text);

  /// Maps each piece with the key at `position`, and returns the position after the last piece.
  /// `ascii` promises that no byte is over 0x7F.
  std::size_t (*rotate)(const Periodic& key, Bounds pieces, std::size_t position, bool ascii,
                        char* out);

  /// Writes each result and an LF after it, up to the first bad message. Returns how many were
  /// good.
  std::size_t (*untwist_each)(std::span<const TwistMessage> messages, char* out);

  void substitute(const Substitution& key, std::string_view text, char* out) const {
    substitute_each(std::array{SubstitutionMessage{&key, text}}, out);
  }
  bool untwist(std::uint64_t key, std::string_view text, char* out) const {
    return untwist_each(std::array{TwistMessage{key, text}}, out) == 1;
  }
  bool apply(const Twist& key, std::string_view text, char* out) const {
    return key.direction == Direction::decode ? untwist(key.multiplier, text, out)
                                              : twist::encode(key.multiplier, text, out);
  }
};

/// Plain loops: the definition of what the vector kernels must give.
extern const Kernels plain_kernels;

/// The kernels that this CPU can run, fastest first. The plain ones come last.
std::span<const Kernels* const> available_kernels();

/// The kernels called `name`, or the fastest for "auto". Throws `Failure` if there are none.
const Kernels& find_kernels(std::string_view name);

}  // namespace untwist
