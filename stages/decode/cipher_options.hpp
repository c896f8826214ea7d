// The options of `decode` and `encode`, and the function that builds a recipe from them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/recipe/recipe.hpp"
#include "stages/select/options.hpp"
#include "stages/split/text_options.hpp"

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
  bool fragment = false;  ///< Whether each input is an arbitrary range of lines from a longer text.
  FieldOptions fields{};
  RandomKeyOptions random_keys{};
  std::vector<StepOptions> then{};  ///< The remaining steps, outermost first.
  bool exact = false;  ///< Disables all normalization of bytes and composition of accents.

  /// Takes over the options of reading that also affect decoding.
  void set_text_options(const TextOptions& text) {
    exact = text.exact;
    fragment = text.fragment;
    fields.max_record = text.max_line;
  }

  std::size_t step_count() const { return 1 + then.size(); }
  KeyOptions& key_of(std::size_t index) { return index == 0 ? key : then[index - 1].key; }
  /// Returns step `index`, including the settings that the other options imply.
  StepOptions step(std::size_t index) const;
};

/// Whether the first step takes its keys from a contest input, because none was given.
bool reads_contest_input(const CipherOptions& options);

/// Parses the keys and builds the recipe. Throws `Failure` if a key is invalid or is incompatible
/// with the other options.
Recipe make_recipe(const CipherOptions& options);

}  // namespace untwist
