// The `Rekeyer` of the ciphers whose key is a word, and starts again with each message.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>

#include "core/ciphers/transforms/periodic.hpp"
#include "core/recipe/cipher.hpp"

namespace untwist {

class WordRekeyer final : public Rekeyer {
 public:
  /// How many of a word's first positions are mirrored, given its length.
  using Mirrored = std::function<std::size_t(std::size_t length)>;

  /// A symbol k of the word encrypts as c = p + k, or where it is mirrored as c = `offset` + k - p.
  WordRekeyer(const Alphabet& alphabet, Advance advance, Direction direction, Mirrored mirrored,
              int offset = 0);

  const Transform* with(std::string_view word) override;

 private:
  using Steps = std::array<std::int8_t, 256>;

  PeriodicTransform transform_;
  Mirrored mirrored_;
  /// For each byte of a word, plain and mirrored. No step is 0, so that marks a foreign one.
  std::array<Steps, 2> steps_{};
};

}  // namespace untwist
