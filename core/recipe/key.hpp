// A key that has been parsed, randomly generated or found by a search, and is ready for use.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/recipe/key_options.hpp"
#include "core/recipe/transform.hpp"
#include "core/text/unit.hpp"

namespace untwist {

struct Key {
  KeyOptions options{};  ///< The options that reproduce this key.
  std::shared_ptr<const Transform> transform;
  std::vector<KeyWarning> warnings{};

  /// Set if characters outside this alphabet pass through unchanged, which may surprise a user when
  /// they are letters, or combining accents.
  std::optional<Alphabet> alphabet{};

  /// Set if each message carries its own key as a number. Formats that number as a value for
  /// `--key`.
  std::string (*spell_number)(std::uint64_t number) = nullptr;

  /// Set if part of the key is an assumption that the ciphertext can disprove. Returns a warning if
  /// the lines of `sample` disprove it.
  std::optional<std::string> (*review)(const Key& key, std::string_view sample,
                                       const LanguageModel& model,
                                       const Kernels& kernels) = nullptr;

  Unit unit = Unit::line;
};

}  // namespace untwist
