// The table of ciphers, and the way from a user's options to a key.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/key.hpp"

namespace untwist {

/// The options that shape a key, as the user typed them.
struct KeyOptions {
  std::optional<std::string> key{};
  std::optional<std::string> pairs{};
  std::optional<std::string> alphabet{};
  std::optional<std::string> advance{};
  std::optional<std::string> restart{};
  std::optional<std::string> inverted{};

  /// Each option that is given, with its flag.
  std::vector<std::pair<std::string_view, std::string>> listed() const;

  bool has_key() const { return key || pairs; }
  std::string key_text() const { return key.value_or(""); }
  Alphabet symbols() const { return alphabet ? Alphabet(*alphabet) : Alphabet::latin(); }
};

struct Cipher {
  std::string_view name;
  std::string_view summary;
  std::string_view key_form;     ///< What `--key` takes; empty if the cipher has no key.
  std::string_view example_key;  ///< A valid key for any alphabet of 26.
  std::string_view options;      ///< The `KeyOptions` that it takes, as flags.
  Key (*make)(const KeyOptions&, Direction);

  bool needs_key() const { return !key_form.empty(); }

  /// The flag of one of `given` that is not among this cipher's options.
  std::optional<std::string_view> foreign_option(const KeyOptions& given) const;
  /// Throws `Failure` if there is such a one.
  void check_options(const KeyOptions& given) const;

  /// Throws `Failure` if the options are not this cipher's, or do not make a usable key.
  Key key(const KeyOptions& given, Direction direction) const;
};

std::span<const Cipher> ciphers();

/// Throws `Failure` if there is none of that name.
const Cipher& find_cipher(std::string_view name);

}  // namespace untwist
