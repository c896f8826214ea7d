// The table of ciphers, and the way from a user's options to a key.
#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/key.hpp"
#include "core/options.hpp"

namespace untwist {

struct Cipher {
  std::string_view name;
  std::string_view summary;
  std::string_view key_form;     ///< What `--key` takes; empty if the cipher has no key.
  std::string_view example_key;  ///< A valid key for any alphabet of 26.
  std::initializer_list<KeyOptions::Member> options;  ///< Those that it takes.
  Key (*make)(const KeyOptions&, Direction);

  bool needs_key() const { return !key_form.empty(); }

  bool takes(KeyOptions::Member option) const;
  /// The flags of its options, parted by commas.
  std::string flags() const;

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
