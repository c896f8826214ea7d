// Checks that a key which was found from the start of an input still gives plaintext later on.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/crack/candidate.hpp"
#include "core/crack/screening/vocabulary.hpp"

namespace untwist {

/// About this much text is scored at a time.
inline constexpr std::size_t kPassageBytes = 256;

/// Any number of threads may use a checker at once.
class KeyChecker {
 public:
  /// `sample` is plaintext in the language of `model`. The input may change to any of `models`.
  KeyChecker(std::string_view sample, const LanguageModel& model,
             std::span<const LanguageModel* const> models);

  /// Returns a checker for another kind of text in the same input, in that text's own language.
  KeyChecker for_sample(std::string_view sample) const;
  /// Whether the two samples have the same language, and agree in being a log or having word gaps.
  bool is_like(const KeyChecker& other) const {
    return models_[0] == other.models_[0] && is_log_ == other.is_log_ &&
           has_word_gaps_ == other.has_word_gaps_;
  }

  const LanguageModel& model() const { return *models_[0]; }

  /// Quickly estimates by how many bits `line` is unreadable. It is 0 for nearly every line.
  double suspicion(std::string_view line) const;

  /// Returns a warning if the key is doubtful for a passage. This is slow.
  std::optional<Warning> check(std::string_view plaintext, std::string_view ciphertext,
                               bool ends_input) const;

 private:
  std::vector<const LanguageModel*> models_;  ///< The sample's language, then others in its script.
  Vocabulary words_;                          ///< The sample's words.
  double known_share_;
  bool has_word_gaps_;
  bool is_log_;
};

}  // namespace untwist
