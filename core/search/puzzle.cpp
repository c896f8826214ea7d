#include "core/search/puzzle.hpp"

namespace untwist {

std::vector<std::uint8_t> Puzzle::telling(const Alphabet& alphabet) const {
  std::vector<std::uint8_t> mask = repeats().is_new;
  // Only a cipher that keeps digits and case leaves the words where they were.
  if (!alphabet.folds_case()) return mask;
  std::size_t at = 0;
  const auto mask_letters = [&](std::size_t end) {
    for (; at < end; ++at) mask[at] &= is_letter(sample[at]) ? 0 : 1;
  };
  for (const Reading::Word& word : as_it_stands().words) {
    mask_letters(word.begin);
    // Single letters repeat by chance.
    if (!word.repeated || word.end - word.begin == 1) at = word.end;
  }
  mask_letters(sample.size());
  return mask;
}

}  // namespace untwist
