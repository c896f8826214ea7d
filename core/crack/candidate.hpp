// The three forms of a key: as a search proposes it, as it is scored, and as it is returned.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "core/crack/node.hpp"
#include "core/crack/refinement.hpp"
#include "core/language/score.hpp"
#include "core/tuning.hpp"

namespace untwist {

struct SearchContext;

/// What a search knows about the keys that compete with one of its own, but that it does not offer.
struct Uncertainty {
  double odds = 0;        ///< Their total likelihood, relative to that of the key.
  std::string warning{};  ///< Says what they leave uncertain.
  /// The plaintext letters for which the key is arbitrary, because they did not occur.
  std::vector<std::string> unseen_letters{};
  MakeRefinement refinement{};  ///< Empty unless later text can determine more of the key.
};

struct Proposal {
  std::shared_ptr<const Key> key;
  double key_bits;  ///< The bits needed to specify the key among those of its cipher.
  Uncertainty uncertainty{};
  /// Whether the key turns other symbols into letters. The score prices the two differently, so the
  /// key is then credited only with what the language saves on its plaintext.
  bool renames_symbols = false;
};

struct Candidate : Proposal {
  const SearchContext* context;
  const Node* node;
  std::string plaintext;  ///< The node's sample, deciphered.
  double prior_bits = 0;  ///< The cost of the node, the language, the cipher and the key.
  Score score{};
  Depth depth = Depth::fast;
  double fast_bits = 0;  ///< What `bits` was at the fast depth.
  bool has_cribs = true;

  /// The total description length. A longer key wins only if it saves more bits than it costs.
  double bits() const { return prior_bits + score.bits; }
  /// Whether the language saves a bit on each letter, and far more than the key costs.
  bool is_clearly_language() const {
    return has_cribs && score.saved() > std::max(key_bits + tuning::kFinalistBits,
                                                 static_cast<double>(score.letters));
  }
};

struct Warning {
  std::string text;
  std::size_t line = 0;  ///< The line that it refers to, counted from 1, or 0 for none.
};

/// The pattern that selects the inside of a flag such as `name{text}`.
inline constexpr const char* kInsideOfFlag = "\\{(.*)\\}";

struct Solution {
  std::vector<Step> steps;      ///< The layers, outermost first, and then the cipher if any.
  std::size_t title_lines = 0;  ///< The number of leading lines that are already plaintext.
  std::string plaintext;        ///< The start of what follows them, deciphered.
  const LanguageModel* model;
  double confidence = 0;  ///< The probability that every byte is right.
  Warning warning{};      ///< The main reason for doubt, if the solution is doubtful.
  Uncertainty uncertainty{};
  bool is_in_flag = false;  ///< Whether the steps apply only to the inside of a flag.

  bool is_doubtful() const { return confidence < tuning::kSureConfidence; }
};

}  // namespace untwist
