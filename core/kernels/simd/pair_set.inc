// Finds the pairs of bytes that are not in a `PairSet`. The first byte's class selects a row of 32
// bits, which takes four table lookups, and the second byte's class selects the bit.

namespace untwist::HWY_NAMESPACE {

/// Returns the classes of the even bytes at `text`, interleaved with the odd ones of the next word.
HWY_INLINE Bytes pair_classes(const char* text) {
  return hn::SaturatedSub(hn::OddEven(load(text + kWord), load(text)), all('@')) & all(31);
}

PairWindow find_unusual_pairs(const PairSet& usual, std::string_view text) {
  static constexpr std::array<std::uint8_t, kBlock> kBits{1, 2, 4, 8, 16, 32, 64, 128,
                                                          1, 2, 4, 8, 16, 32, 64, 128};
  const Table<2, 0> first(&usual.rows[0]);
  const Table<2, 0> second(&usual.rows[1]);
  const Table<2, 0> third(&usual.rows[2]);
  const Table<2, 0> fourth(&usual.rows[3]);
  const std::size_t pairs = text.size() - std::min(text.size(), usual.distance);
  const std::size_t distance = usual.distance;
  PairWindow worst;
  std::uint64_t before = 0;
  constexpr std::uint64_t kFirstWord = 0x5555'5555'5555'5555;
  const auto add_window = [&](std::size_t start, std::uint64_t valid) HWY_ATTR {
    std::uint64_t unusual = 0;
#pragma GCC unroll 4
    for (std::size_t at = 0; at < kWord; at += kLanes) {
      const Bytes left = pair_classes(text.data() + start + at);
      const Bytes right = pair_classes(text.data() + start + at + distance);
      const Mask is_odd_row = hn::TestBit(right, all(8));
      const Bytes row = hn::IfThenElse(greater(right, all(15)),
                                       hn::IfThenElse(is_odd_row, fourth[left], third[left]),
                                       hn::IfThenElse(is_odd_row, second[left], first[left]));
      const Bytes bit = shuffle(load_block(&kBits), HWY_ARCH_X86 ? right : right & all(7));
      unusual |= bits((row & bit) == all(0)) << at;
    }
    unusual &= valid;
    const int across =
        std::popcount((std::exchange(before, unusual) & ~kFirstWord) | (unusual & kFirstWord));
    const int within = std::popcount(unusual);
    if (((worst.count - across) | (worst.count - within)) < 0) [[unlikely]]
      worst = across >= within ? PairWindow{across, start + kWord}
                               : PairWindow{within, start + 2 * kWord};
  };
  std::size_t start = 0;
  for (; start + 2 * kWord <= pairs; start += 2 * kWord) add_window(start, ~std::uint64_t{0});
  if (start == pairs) return worst;
  const auto valid_from = [&](std::size_t word) {
    const std::size_t count = pairs - std::min(pairs, word);
    return count < kWord ? (std::uint64_t{1} << count) - 1 : ~std::uint64_t{0};
  };
  add_window(start, (valid_from(start) & kFirstWord) | (valid_from(start + kWord) & ~kFirstWord));
  return worst;
}

}  // namespace untwist::HWY_NAMESPACE
