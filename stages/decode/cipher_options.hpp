// What a user asks `decode` or `encode` to do to each input, and the recipe that follows from it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/recipe/recipe.hpp"
#include "stages/select/options.hpp"

namespace untwist {

/// One step of a recipe, as the user typed it.
struct StepOptions {
  std::string cipher;
  KeyOptions key{};
};

struct RandomKeyOptions {
  bool wanted = false;
  std::optional<std::uint64_t> seed{};
  std::optional<std::string> key_length{};  ///< `N` or `MIN-MAX`.
};

struct CipherOptions {
  std::string cipher;  ///< The first step's cipher.
  KeyOptions key{};    ///< The first step's key options.
  Direction direction = Direction::decode;
  bool strict = false;
  bool concatenated = false;
  bool fragment = false;  ///< An input is an arbitrary run of lines out of a longer text.
  FieldOptions fields{};
  RandomKeyOptions random_keys{};
  std::vector<StepOptions> then{};  ///< The further steps, from the outside in.
  bool exact = false;               ///< No byte is normalized, and no accent is composed.

  std::size_t step_count() const { return 1 + then.size(); }
  KeyOptions& key_of(std::size_t index) { return index == 0 ? key : then[index - 1].key; }
  /// Returns step `index`, with the settings that follow from the other options.
  StepOptions step(std::size_t index) const;
};

/// Whether the first step takes its keys from a contest input, because none was given.
bool reads_contest_input(const CipherOptions& options);

/// Parses the keys. Throws `Failure` if one is unusable, or does not suit the other options.
Recipe make_recipe(const CipherOptions& options);

}  // namespace untwist
