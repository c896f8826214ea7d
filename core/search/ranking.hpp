// Collects the keys that searches propose for one text, and judges them on one scale.
#pragma once

#include <cmath>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/cipher.hpp"
#include "core/language/model.hpp"
#include "core/search/refinement.hpp"

namespace untwist {

/// Only this much of a text is judged.
inline constexpr std::size_t kCrackSample = 4096;

/// A candidate that takes this many bits more than the best is no rival to it.
inline constexpr double kRivalBits = 12;

struct SearchOptions {
  KeyOptions known{};  ///< What the user has said; the rest is searched for.
  std::optional<std::string> crib{};
  std::size_t max_key_length = 32;
  std::size_t wanted = 1;  ///< How many candidates to find.
  bool usually_restarts =
      false;  ///< A key starts again with each message, unless it is told not to.
};

struct Candidate {
  const Cipher* cipher;
  std::shared_ptr<const Key> key;
  MakeRefinement refinement;  ///< Empty unless later text can tell more of the key.
  std::string plaintext;      ///< Of the sample.
  /// The length of the whole explanation: the key, then the text in the language. Least is best, so
  /// a longer key has to earn its letters.
  double bits = 0;
  double evidence = 0;  ///< The bits by which that beats calling the text meaningless.
  /// Other keys that are as likely, but which the sample cannot tell from this one.
  std::size_t hidden_rivals = 0;
  double confidence = 0;  ///< An estimate of the chance that this is the very plaintext.

  bool is_doubtful() const { return confidence < 0.5; }
};

/// For each line of `text`, whether an earlier one starts with it; empty if none is. A repeated
/// line is no new evidence, and counted again it would pay for a key that is made to fit it.
std::vector<bool> repeated_lines(std::string_view text);

class Ranking {
 public:
  Ranking(std::string_view ciphertext, const LanguageModel& model, const SearchOptions& options)
      : ciphertext_(ciphertext),
        model_(&model),
        options_(&options),
        repeated_(repeated_lines(ciphertext)) {}

  /// `key_bits` is what it takes to name this key among the cipher's. Returns the key's evidence.
  double offer(const Cipher& cipher, const std::shared_ptr<const Key>& key, double key_bits,
               std::string_view plaintext, const MakeRefinement& refinement = {},
               std::size_t hidden_rivals = 0);

  /// How `plaintext` reads, less the lines whose ciphertext is repeated.
  Reading read(std::string_view plaintext) const;

  /// Takes the candidates of another ranking of this text, as if they were offered now.
  void merge(Ranking&& other);

  bool has(const Cipher& cipher) const;

  /// The best candidates first, one for each plaintext. Only a crib can make it empty.
  std::vector<Candidate> finish() &&;

 private:
  /// Notes a candidate's bits, and says whether it could matter.
  bool is_worth_keeping(double bits);

  std::string_view ciphertext_;
  const LanguageModel* model_;
  const SearchOptions* options_;
  std::vector<bool> repeated_;
  double fewest_bits_ = HUGE_VAL;
  std::vector<Candidate> candidates_;
};

}  // namespace untwist
