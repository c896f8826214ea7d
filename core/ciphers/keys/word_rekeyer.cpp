#include "core/ciphers/keys/word_rekeyer.hpp"

#include <utility>

namespace untwist {

WordRekeyer::WordRekeyer(const Alphabet& alphabet, Advance advance, Direction direction,
                         Mirrored mirrored, int offset)
    : transform_(
          {alphabet, 1, [](std::size_t) { return Affine{}; }, direction, advance, Restart::line}),
      mirrored_(std::move(mirrored)) {
  for (char c = ' '; is_printable(c); ++c) {
    const int k = alphabet.number(c);
    if (k < 0) continue;
    steps_[0][c] = transform_.key.step_for({1, k}, direction);
    steps_[1][c] = transform_.key.step_for({-1, offset + k}, direction);
  }
}

const Transform* WordRekeyer::with(std::string_view word) {
  const std::size_t mirrored = mirrored_(word.size());
  bool is_valid = mirrored <= word.size();
  transform_.key.assign(
      word.size(), [&is_valid, word, mirrored, steps = steps_.data()](std::size_t at) {
        const std::int8_t step = steps[at < mirrored ? 1 : 0][static_cast<std::uint8_t>(word[at])];
        is_valid &= step != 0;
        return step;
      });
  return is_valid ? &transform_ : nullptr;
}

}  // namespace untwist
