#include "core/key.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"

namespace untwist {

Substitution Substitution::affine(const Alphabet& alphabet, Affine encryption,
                                  Direction direction) {
  std::array<int, ByteTable::kSize> image{};
  for (int plain = 0; plain < alphabet.size(); ++plain) {
    const int cipher = mod(encryption.a * plain + encryption.b, alphabet.size());
    if (direction == Direction::encode) {
      image[plain] = cipher;
    } else {
      image[cipher] = plain;
    }
  }
  Substitution result;
  result.reach = alphabet.folds_case() ? Reach::folded_letters : Reach::letters_and_space;
  for (char c = ' '; c <= '~'; ++c) {
    const int number = alphabet.number(c);
    if (number < 0) continue;
    result.flips.set(c, c ^ alphabet.replace(c, image[number]));
    if (!is_letter(c) && c != ' ') result.reach = Reach::printable;
  }
  return result;
}

Periodic::Periodic(const Alphabet& symbols, std::span<const Affine> encryptions,
                   Direction direction, Advance advance_on, Restart restart_on)
    : alphabet(symbols),
      advance(advance_on),
      restart(restart_on),
      period((kPadding + encryptions.size() - 1) / encryptions.size() * encryptions.size()),
      steps(period + kPadding),
      mirrors(steps.size()) {
  const int size = alphabet.size();
  std::size_t at = 0;
  for (const auto [a, b] : encryptions) {
    // b - x is its own inverse.
    const int shift = direction == Direction::decode && a > 0 ? -b : b;
    steps[at++] = static_cast<std::int8_t>(mod(shift, size) + (a > 0 ? -size : 1));
  }
  for (; at < steps.size(); at *= 2) {
    std::copy_n(steps.data(), std::min(at, steps.size() - at), &steps[at]);
  }
  std::ranges::transform(steps, mirrors.begin(),
                         [](std::int8_t step) { return step > 0 ? -1 : 0; });
}

}  // namespace untwist
