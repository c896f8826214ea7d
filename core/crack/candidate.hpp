// A key that a search proposes, and what is thought of it.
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

/// What a key leaves as it was in the ciphertext, which spares the judge some work.
enum class Keeps : std::uint8_t {
  nothing,
  repeats,  ///< It exchanges bytes one for one, and leaves the digits.
  words,    ///< Besides, it changes only letters, and not their case.
};

struct Proposal {
  const Cipher* cipher;
  std::shared_ptr<const Key> key;
  double key_bits;              ///< What it takes to name this key among the cipher's.
  MakeRefinement refinement{};  ///< Empty unless later text can tell more of the key.
  /// How likely the keys are that its search will not offer, if this one's likelihood is 1.
  double hidden_rivals = 0;
  Keeps keeps = Keeps::nothing;
  std::string unsettled{};  ///< What those leave open, if that is worth saying.

  bool is_simple() const { return key_bits <= 15; }
};

/// Whether the innermost of `layers` puts the text in another order.
inline bool ends_in_reordering(const std::vector<Step>& layers) {
  return !layers.empty() && layers.back().cipher->layer_kind == LayerKind::order;
}

struct Doubt {
  std::string cause;
  std::size_t line = 0;  ///< Within the text, if one is meant.
};

struct Candidate : Proposal {
  std::string plaintext;  ///< Of the sample, below any title.
  const LanguageModel* model;
  Score score;
  /// The length of the whole explanation: the key, then the text in the language. Least is best, so
  /// a longer key has to earn its letters.
  double bits = 0;

  double evidence = 0;          ///< The bits by which that beats calling the text meaningless.
  double confidence = 0;        ///< From 0 to 1.
  Doubt doubt{};                ///< Set for the best, if it is doubtful.
  std::size_t title_lines = 0;  ///< At the top, which are plain already.
  std::vector<Step> layers{};   ///< What is undone before the cipher is, the outermost first.

  bool is_doubtful() const { return confidence < 0.5; }
  bool is_reordered() const {
    return cipher->layer_kind == LayerKind::order || ends_in_reordering(layers);
  }
  /// The layers, and then the cipher.
  std::vector<Step> steps() const {
    std::vector<Step> all = layers;
    all.push_back({cipher, key});
    return all;
  }
};

}  // namespace untwist
