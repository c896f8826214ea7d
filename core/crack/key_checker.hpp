// Checks that a key which was found from the start of an input still gives plaintext later on.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/crack/candidate.hpp"

namespace untwist {

/// About this much text is scored at a time.
inline constexpr std::size_t kPassageBytes = 256;

/// The check has two steps. `screen` is fast enough to keep up with decoding, and `check` scores
/// the few passages that it finds. Any number of threads may use both at once.
class KeyChecker {
 public:
  /// `models` are the languages that the input may change to.
  KeyChecker(const Solution& solution, std::span<const LanguageModel* const> models);

  struct Screening {
    double bits = 0;       ///< The most evidence against the key in any passage.
    std::size_t end = 0;   ///< Where that passage ends.
    double last_bits = 0;  ///< The evidence in the passage that reaches the end of the text.
  };

  /// Weighs each pair of adjacent letters, as a cumulative sum (CUSUM) test does. `bits` is the
  /// `last_bits` of the text before.
  Screening screen(std::string_view plaintext, double bits = 0) const;

  /// Weighs only some of the pairs, so it needs several lines to find a change.
  Screening screen_quickly(std::string_view plaintext) const;

  /// Returns the offset of the first letter for which the key is arbitrary, or `npos`.
  std::size_t find_unseen_letter(std::string_view plaintext) const;

  /// Returns a warning if the key is doubtful for an excerpt. `ciphertext` may be empty.
  std::optional<Warning> check(std::string_view plaintext, std::string_view ciphertext,
                               bool ends_input) const;

  /// The number of bytes at the start of the plaintext that the search has already checked,
  /// without line endings.
  std::size_t checked_size() const { return checked_size_; }

 private:
  const std::vector<std::int8_t>& weights() const;

  std::string sample_;
  std::size_t checked_size_ = sample_.size() - std::ranges::count(sample_, '\n');
  std::vector<std::string> unseen_letters_;   ///< In both cases.
  std::vector<const LanguageModel*> models_;  ///< The solution's language comes first.
  double known_share_;
  /// The distance between the last bytes of adjacent letters.
  std::size_t letter_size_;
  mutable std::once_flag has_weights_;
  mutable std::vector<std::int8_t> weights_;
};

}  // namespace untwist
