// Checks that a key which was found from the start of an input still gives plaintext later on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/crack/candidate.hpp"
#include "core/kernels/kernels.hpp"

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

  /// Returns the ends of the passages that are worth checking: the least readable one, one without
  /// letters, or one with a letter for which the key is arbitrary. `plaintext` starts at `offset`
  /// in the input, and must be followed by `kPadding` bytes.
  std::vector<std::size_t> screen(std::string_view plaintext, std::uint64_t offset) const;

  /// Returns a warning if the key is doubtful for an excerpt. `ciphertext` may be empty.
  std::optional<Warning> check(std::string_view plaintext, std::string_view ciphertext,
                               bool ends_input) const;

  /// The number of bytes at the start of the plaintext that the search has already checked,
  /// without line endings.
  std::size_t checked_size() const { return checked_size_; }

 private:
  std::size_t find_unseen_letter(std::string_view plaintext) const;

  std::size_t checked_size_;
  std::vector<std::string> unseen_letters_;   ///< In both cases.
  std::vector<const LanguageModel*> models_;  ///< The solution's language comes first.
  double known_share_;
  PairSet usual_pairs_;
  double threshold_;            ///< A window with this many other pairs is suspicious.
  double unreadable_bits_ = 0;  ///< It is scored if it is at least this unreadable.
  const Kernels* kernels_;
};

}  // namespace untwist
