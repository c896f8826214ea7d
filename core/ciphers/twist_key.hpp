// What is known of a `twist` key. A message of length n tells it only modulo n.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/language/model.hpp"

namespace untwist::twist {

/// The key is `least` plus some multiple of `modulus`.
struct TwistKey {
  std::uint64_t least = 1;
  std::uint64_t modulus = 1;

  /// Whether all such keys treat a message of `length` alike.
  bool settles(std::size_t length) const;

  /// With `key`, which is one of these, taken as right for messages of `length`.
  TwistKey settled(std::uint64_t key, std::size_t length) const;
};

struct TwistGuess {
  TwistKey key;
  double bits;
  std::size_t hidden_rivals;  ///< As a `Candidate`'s.
};

/// The plausible ways to settle `known` for `messages`, which have one length, best first and at
/// least `fewest` if there are so many. A message with a foreign character gives none.
std::vector<TwistGuess> refine(TwistKey known, std::span<const std::string_view> messages,
                               const LanguageModel& model, std::size_t fewest);

}  // namespace untwist::twist
