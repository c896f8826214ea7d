// Checks that a key which was found from the start of an input still gives plaintext later on.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/crack/candidate.hpp"
#include "core/crack/vocabulary.hpp"

namespace untwist {

/// About this much text is scored at a time.
inline constexpr std::size_t kPassageBytes = 256;

/// `check` is slow, so the other functions find the passages that need it. Any number of threads
/// may use a checker at once.
class KeyChecker {
 public:
  /// `models` are the languages that the input may change to.
  KeyChecker(const Solution& solution, std::span<const LanguageModel* const> models);

  const LanguageModel& model() const { return *models_[0]; }

  /// Whether `line` has at least `count` words of the sample. Nearly every line has one unless the
  /// key is wrong, or the text has no word gaps.
  bool has_sample_words(std::string_view line, int count) const;

  /// Returns nothing unless a line is worth checking, and a larger number for a worse line.
  std::optional<double> suspicion(std::string_view line) const;

  /// Returns the position of the first letter for which the key is arbitrary, or `npos`.
  std::size_t find_unseen_letter(std::string_view plaintext) const;

  /// Returns a position in a long passage without words, unless the sample has one too.
  std::optional<std::size_t> find_wordless_passage(std::string_view plaintext) const;

  /// Returns a warning if the key is doubtful for an excerpt. `has_whole_lines` says whether each
  /// of its lines is a whole line of the input.
  std::optional<Warning> check(std::string_view plaintext, std::string_view ciphertext,
                               bool has_whole_lines, bool ends_input) const;

  /// The number of bytes at the start of the plaintext that the search has already checked,
  /// without line endings.
  std::size_t checked_size() const { return checked_size_; }

 private:
  std::size_t checked_size_;
  std::vector<std::string> unseen_letters_;   ///< In both cases.
  std::vector<const LanguageModel*> models_;  ///< The solution's language comes first.
  double known_share_;
  bool always_has_words_;  ///< Whether the sample has no passage without words.
  bool has_word_gaps_;
  bool is_log_;
  double usual_excess_ = 0;  ///< By how many bits the worst line of the sample is unreadable.
  Vocabulary words_;         ///< The sample's words.
};

}  // namespace untwist
