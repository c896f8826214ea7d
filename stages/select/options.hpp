// The options that say which part of an input is enciphered.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "core/recipe/options.hpp"
#include "stages/split/text_options.hpp"

namespace untwist {

/// As the user types them.
struct FieldOptions {
  std::optional<std::string> field{};
  std::optional<std::string> csv_field{};
  std::optional<std::string> json_field{};
  std::optional<std::string> match{};
  std::optional<std::string> delimiter{};
  std::optional<std::string> key_field{};
  std::uint64_t header = 0;  ///< Lines that are copied.
  bool raw_cells = false;
  std::uint64_t max_record = TextOptions().max_line;  ///< For one of many lines.

  /// Whether messages are picked out of their records, rather than being whole lines.
  bool selects_fields() const { return field || csv_field || json_field || match; }
  /// Throws `Failure` if they do not fit together, and with `key`.
  void check(const KeyOptions& key) const;
  /// Throws `Failure` unless any `delimiter` is one ASCII character, or `\t`.
  std::optional<char> delimiter_character() const;
  /// As words of a shell command, each with a space before it.
  std::string typed() const;
};

inline constexpr const char* kOnlyTheKey = "the --key-field is copied, and no other part is picked";

/// Those that take text. `Options` may also be the library's public struct.
template <typename Options = FieldOptions>
inline constexpr auto kFieldOptions = std::to_array<OptionRow<Options>>({
    {&Options::field, "--field", "LIST", "These fields, as 3 or 2,5 or 4-"},
    {&Options::csv_field, "--csv-field", "LIST", "These cells of CSV, by name or number"},
    {&Options::json_field, "--json-field", "LIST",
     "These strings of JSON Lines, as msg,event.text"},
    {&Options::match, "--match", "REGEX", "Each match, or its groups; PCRE2 syntax"},
    {&Options::delimiter, "--delimiter", "CHAR", "Between fields [blanks] or cells [guessed]",
     "-d"},
    {&Options::key_field, "--key-field", "F", "The part that holds each record's key"},
});

}  // namespace untwist
