// The `Rekeyer` for ciphers whose key is a keyword that restarts with each message.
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
  /// Given a keyword's length, returns the number of its leading positions that are mirrored.
  using Mirrored = std::function<std::size_t(std::size_t length)>;

  /// A keyword symbol k encrypts as c = p + k, or as c = `offset` + k - p at a mirrored position.
  WordRekeyer(const Alphabet& alphabet, Advance advance, Direction direction, Mirrored mirrored,
              int offset = 0);

  const Transform* with(std::string_view word) override;

 private:
  using Steps = std::array<std::int8_t, 256>;

  PeriodicTransform transform_;
  Mirrored mirrored_;
  /// The step for each byte of a keyword, at a normal and at a mirrored position. A valid step is
  /// never 0, so 0 indicates a byte outside the alphabet.
  std::array<Steps, 2> steps_{};
};

}  // namespace untwist
