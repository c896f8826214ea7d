// A key that has been parsed, drawn or found, and is ready for use.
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
  KeyOptions spelling{};  ///< The options that give this key.
  std::shared_ptr<const Transform> transform;
  std::vector<KeyWarning> warnings{};

  /// Set if all other characters pass unchanged, which a user may not expect of letters.
  std::optional<Alphabet> alphabet{};

  /// Set if each message brings a key of its own, as a number. Gives that as `--key` takes it.
  std::string (*spell_number)(std::uint64_t number) = nullptr;

  /// Set if part of the key is a guess that ciphertext can disprove. Gives a warning if the lines
  /// of `sample` do.
  std::optional<std::string> (*review)(const Key& key, std::string_view sample,
                                       const LanguageModel& model,
                                       const Kernels& kernels) = nullptr;

  Unit unit = Unit::line;
};

}  // namespace untwist
