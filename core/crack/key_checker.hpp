// Checks that a key which was found from the start of an input still gives plaintext later on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/crack/candidate.hpp"
#include "core/crack/unusual_pairs.hpp"
#include "core/kernels/kernels.hpp"
#include "core/language/small_set.hpp"

namespace untwist {

/// About this much text is scored at a time.
inline constexpr std::size_t kPassageBytes = 256;

/// The check has two steps. `screen` is fast enough to keep up with decoding, and `check` scores
/// the few passages that it finds. Any number of threads may use both at once.
class KeyChecker {
 public:
  /// `models` are the languages that the input may change to.
  KeyChecker(const Solution& solution, std::span<const LanguageModel* const> models,
             const Kernels& kernels);

  /// Returns a copy that looks for the pairs of letters which are rare in `plaintext`.
  KeyChecker adapted_to(std::string_view plaintext) const;

  /// Returns the middles of the passages that are worth checking: the least readable ones, ones
  /// without words of the sample, or one with a letter for which the key is arbitrary. `plaintext`
  /// starts at `offset` in the input, and must be at least as long as a `PairWindow`.
  std::vector<std::size_t> screen(std::string_view plaintext, std::uint64_t offset) const;

  /// Whether the input is a log, and `line` has no word of its sample.
  bool is_new_to_log(std::string_view line) const { return is_log_ && !is_familiar(line); }

  /// Returns a warning if the key is doubtful for an excerpt. `has_split_line` says whether a long
  /// line of the input is several lines in it.
  std::optional<Warning> check(std::string_view plaintext, std::string_view ciphertext,
                               bool has_split_line, bool ends_input) const;

  /// The number of bytes at the start of the plaintext that the search has already checked,
  /// without line endings.
  std::size_t checked_size() const { return checked_size_; }

 private:
  std::size_t find_unseen_letter(std::string_view plaintext) const;
  /// Returns a positive number if a line is worth checking, and a larger one for a worse line.
  double unreadability(std::string_view line, int unusual_pairs) const;
  /// Whether `line` has a word of the sample, as nearly every line does unless the key is wrong. In
  /// a text without word gaps, every line counts as familiar.
  bool is_familiar(std::string_view line) const;

  std::size_t checked_size_;
  std::vector<std::string> unseen_letters_;   ///< In both cases.
  std::vector<const LanguageModel*> models_;  ///< The solution's language comes first.
  double known_share_;
  bool always_has_words_;  ///< Whether the sample has no passage without words.
  bool has_word_gaps_;
  bool is_log_;
  UnusualPairs unusual_;
  SmallSet words_;  ///< The hashes of the sample's words.
  const Kernels* kernels_;
};

}  // namespace untwist
