// Partial knowledge of a `twist` key. A message of length n determines the key only modulo n.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/language/model.hpp"

namespace untwist::twist {

/// The set of keys that equal `least` plus a multiple of `modulus`.
struct TwistKey {
  std::uint64_t least = 1;
  std::uint64_t modulus = 1;

  /// Whether all keys in the set have the same effect on a message of `length` symbols.
  bool determines(std::size_t length) const;

  /// Returns the subset that agrees with `key` on messages of `length` symbols. `key` must be in
  /// the set.
  TwistKey narrowed(std::uint64_t key, std::size_t length) const;
};

struct TwistGuess {
  TwistKey key;
  double bits;
  std::size_t unlisted_keys;  ///< How many other keys score about the same.
};

/// Returns the plausible ways to narrow `known` so that it determines the decryption of `messages`,
/// which must all have the same length. The best guess comes first, and there are at least `fewest`
/// if that many exist. Returns no guesses if a message has a character outside the alphabet.
std::vector<TwistGuess> refine(TwistKey known, std::span<const std::string_view> messages,
                               const LanguageModel& model, std::size_t fewest);

}  // namespace untwist::twist
