// A key that a search proposes, and the same key with its plaintext, score and confidence.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/crack/refinement.hpp"
#include "core/language/score.hpp"
#include "core/recipe/recipe.hpp"

namespace untwist {

/// Which properties of the ciphertext a key preserves. Scoring can then reuse some of its work.
enum class Keeps : std::uint8_t {
  nothing,
  repeats,  ///< The key maps bytes one to one, and leaves digits unchanged.
  words,    ///< In addition, the key changes only letters, and preserves their case.
};

struct Proposal {
  const Cipher* cipher;
  std::shared_ptr<const Key> key;
  double key_bits;  ///< The key's cost: the bits needed to specify it among the cipher's keys.
  MakeRefinement refinement{};  ///< Empty unless later text can determine more of the key.
  /// The total likelihood of the competing keys that the search will not offer, relative to the
  /// likelihood of this key.
  double hidden_rivals = 0;
  Keeps keeps = Keeps::nothing;
  /// A warning that says what those competing keys leave uncertain. It may be empty.
  std::string unsettled{};

  bool is_simple() const { return key_bits <= 15; }
};

/// Whether the innermost of `layers` reorders the text.
inline bool ends_in_reordering(const std::vector<Step>& layers) {
  return !layers.empty() && layers.back().cipher->layer_kind == LayerKind::order;
}

struct Doubt {
  std::string cause;
  /// The 1-based line of the text that the warning refers to, or 0 for none.
  std::size_t line = 0;
};

struct Candidate : Proposal {
  std::string plaintext;  ///< The decrypted sample, without any title lines.
  const LanguageModel* model;
  Score score;
  /// The total description length: the cost of the key plus the cost of the plaintext under the
  /// language model. Lower is better, so a longer key must improve the plaintext by more than its
  /// extra cost.
  double bits = 0;

  double evidence = 0;          ///< How much lower `bits` is than the cost of the text as noise.
  double confidence = 0;        ///< From 0 to 1.
  Doubt doubt{};                ///< The warning for the best candidate, if it is doubtful.
  std::size_t title_lines = 0;  ///< The number of leading lines that are already plaintext.
  std::vector<Step> layers{};   ///< The layers to remove before decrypting, outermost first.

  bool is_doubtful() const { return confidence < 0.5; }
  bool is_reordered() const {
    return cipher->layer_kind == LayerKind::order || ends_in_reordering(layers);
  }
  /// Returns the layers, followed by the cipher.
  std::vector<Step> steps() const {
    std::vector<Step> all = layers;
    all.push_back({cipher, key});
    return all;
  }
};

}  // namespace untwist
