#include "core/crack/puzzle.hpp"

namespace untwist {

std::vector<std::uint8_t> Puzzle::telling(const Alphabet& alphabet) const {
  std::vector<std::uint8_t> mask = repeats().is_new;
  // Word boundaries survive encryption only if the cipher preserves digits and case.
  if (!alphabet.folds_case()) return mask;
  std::size_t at = 0;
  for (const Score::Word& word : as_it_stands().words) {
    for (; at < word.begin; ++at) mask[at] = 0;
    // Single letters repeat by chance.
    if (!word.repeated || word.letters == 1) at = word.end;
  }
  for (; at < mask.size(); ++at) mask[at] = 0;
  return mask;
}

}  // namespace untwist
