// The inner loops over bytes (kernels), as one table of functions for each instruction set.
//
// Every input and output must be followed by `kPadding` bytes, and the input and output must not
// overlap.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "core/ciphers/transforms/periodic.hpp"
#include "core/ciphers/transforms/substitution.hpp"
#include "core/kernels/ascii_set.hpp"
#include "core/kernels/digit_table.hpp"
#include "core/kernels/page.hpp"
#include "core/kernels/pair_filter.hpp"
#include "core/kernels/trigram_set.hpp"

namespace untwist {

/// The largest minimum length that `Kernels::find_run` accepts.
inline constexpr std::size_t kLongestMinimumRun = 32;

struct LineSummary {
  std::size_t line_ends = 0;
  bool has_cr = false;
  bool ascii = true;

  bool is_ascii_without_cr() const { return ascii && !has_cr; }
  bool is_ascii_lines(std::size_t count) const {
    return is_ascii_without_cr() && line_ends == count;
  }
  bool operator==(const LineSummary&) const = default;
};

/// The kernels that take messages write an LF after each result.
struct Kernels {
  std::string_view name;

  /// Stores the address after each LF and each CR. `starts` needs room for `text.size() + kPadding`
  /// addresses.
  LineSummary (*find_line_ends)(std::string_view text, const char** starts);

  /// Counts only the LFs, which is much faster than locating them when there are many.
  LineSummary (*count_lines)(std::string_view text);

  /// Stores one bit per byte of `text`, least significant bit first, which is set if the byte
  /// equals `one` or `other`. Whole words are written, and the bits beyond the text are
  /// unspecified.
  void (*mark)(char one, char other, std::string_view text, std::uint64_t* words);

  /// Does the same for the bytes that are not in the set.
  void (*mark_outside)(const AsciiSet& set, std::string_view text, std::uint64_t* words);

  /// Returns the length of the longest prefix of `text` whose bytes are all in the set.
  std::size_t (*span)(const AsciiSet& set, std::string_view text);

  /// Counts the runs of consecutive bytes that are in the set. If the set is the letters, this
  /// counts words.
  std::size_t (*count_runs)(const AsciiSet& set, std::string_view text);

  /// Returns the first run of at least `shortest` bytes that are in the set, or an empty view at
  /// the end of `text`. `shortest` is from 1 to `kLongestMinimumRun`.
  std::string_view (*find_run)(const AsciiSet& set, std::string_view text, std::size_t shortest);

  /// Copies the bytes of `text` that are in the set, and returns their number.
  std::size_t (*compress)(const AsciiSet& set, std::string_view text, char* out);

  /// Replaces the bytes of `text` that are in the set with successive bytes of `replacements`. The
  /// padding after `text` keeps its content.
  void (*expand)(const AsciiSet& set, const char* replacements, std::span<char> text);

  /// Returns the position of the last byte of the first unusual `PairWindow`, or else the size of
  /// `text`. The windows start at multiples of 64 within the whole blocks of 128 bytes. One more
  /// window ends with the text, and is not sampled.
  std::size_t (*find_pairs)(const PairFilter& filter, std::string_view text);

  /// Returns the position of the first LF that ends a line in which no trigram of the set starts,
  /// or else the size of `text`.
  std::size_t (*find_line_without)(const TrigramSet& set, std::string_view text);

  /// Maps each message with `keys[message.key]`.
  void (*substitute)(std::span<const Substitution> keys, std::span<const Message> messages,
                     char* out);

  /// Applies the XOR masks of `page` to `out`, which must already hold a copy of `text`.
  void (*substitute_page)(const Page& page, std::string_view text, char* out);

  /// Repeats the first `length` of `steps` until there are `Periodic::kRepeated`, and stores the
  /// mirror of each. `length` is from 1 to `Periodic::kShortWord`.
  void (*repeat_steps)(std::size_t length, std::int8_t* steps, std::int8_t* mirrors);

  /// Counts the characters of `text` that advance the key.
  std::size_t (*count_moves)(const Periodic& key, std::string_view text);

  /// Maps the messages with the key starting at `position`, and returns the key position for the
  /// next message. `ascii` guarantees that no byte is over 0x7F.
  std::size_t (*apply_periodic)(const Periodic& key, std::span<const Message> messages,
                                std::size_t position, bool ascii, char* out);

  /// Writes `text[origins[i]]` to each position i, for a text of up to `kPadding` bytes. `origins`
  /// must have `kPadding` entries, and the entries beyond the text must be 0.
  void (*permute)(const std::uint8_t* origins, std::string_view text, char* out);

  /// Combines each byte with the byte of `key` at the same offset. Neither needs padding.
  void (*xor_with)(const char* key, std::string_view bytes, char* out);

  // The next four kernels return the end of their output. The input of the first two needs no
  // padding.

  /// Decodes the whole groups of digits at the start of `text`, and removes them from it. It skips
  /// each LF that is between two groups, before the first or after the last.
  char* (*pack_groups)(const DigitTable& table, std::string_view& text, char* out);
  /// Encodes `bytes`, which must be whole groups.
  char* (*unpack_groups)(const DigitTable& table, std::string_view bytes, char* out);

  /// Decodes messages for as long as they have only digits and padding, and end after a whole byte.
  /// Sets their `result_size`, and removes them from `messages`.
  char* (*pack_messages)(const DigitTable& table, std::span<Message>& messages, char* out);
  /// Encodes each message with padding, and sets its `result_size`.
  char* (*unpack_messages)(const DigitTable& table, std::span<Message> messages, char* out);

  /// Maps each message with its own key, and sets `result_size` to `Message::kBad` for the invalid
  /// ones. Returns the end of the output.
  char* (*twist)(Direction direction, std::span<Message> messages, char* out);
};

/// The scalar reference implementation, which defines the results that the vector kernels must
/// give.
extern const Kernels plain_kernels;

/// The kernels that this CPU can run, fastest first. The scalar kernels come last.
std::span<const Kernels* const> available_kernels();
inline const Kernels& best_kernels() { return *available_kernels().front(); }

/// The kernels called `name`, or the fastest for "auto". Throws `Failure` if there are none.
const Kernels& find_kernels(std::string_view name);

}  // namespace untwist
