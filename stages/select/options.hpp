// The options that say which fields of an input are enciphered.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "core/error.hpp"
#include "core/recipe/key_options.hpp"
#include "core/text/size.hpp"

namespace untwist {

/// Holds the values as the user typed them.
struct FieldOptions {
  std::optional<std::string> field{};
  std::optional<std::string> csv_field{};
  std::optional<std::string> json_field{};
  std::optional<std::string> match{};
  std::optional<std::string> delimiter{};
  std::uint64_t header = 0;  ///< The number of leading lines that are copied unchanged.
  bool raw_cells = false;
  /// The size limit of a record that has several lines, or that is decompressed.
  std::uint64_t max_record = kDefaultMaxLine;

  bool operator==(const FieldOptions&) const = default;

  /// Whether messages are fields of their records, rather than whole records.
  bool selects_fields() const;
  /// Throws `Failure` if the options contradict each other.
  void check() const;
  /// Throws `Failure` if `key` names a key field, but no message is selected.
  void check_key_field(const KeyOptions& key) const;
  /// Throws `Failure` unless `delimiter` is absent, one ASCII character, or `\t`.
  std::optional<char> delimiter_character() const;
};

/// An option that selects fields. At most one of them may be given.
struct SelectingOption {
  const char* name;
  std::optional<std::string> FieldOptions::* value;
};

inline constexpr std::array kSelectingOptions{
    SelectingOption{"field", &FieldOptions::field},
    SelectingOption{"csv-field", &FieldOptions::csv_field},
    SelectingOption{"json-field", &FieldOptions::json_field},
    SelectingOption{"match", &FieldOptions::match},
};

/// The error for a selection that consists of key fields alone.
Failure only_keys_selected();

}  // namespace untwist
