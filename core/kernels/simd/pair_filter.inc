// Finds the window with the most pairs of a `PairFilter`.

namespace untwist::HWY_NAMESPACE {

PairWindow find_pairs(const PairFilter& filter, std::string_view text, PairWindow worst) {
  constexpr std::size_t kSize = PairWindow::kSize;
  const hn::Repartition<std::uint64_t, Tag> segments;
  const Table<2, 0> firsts(&filter.firsts);
  const Table<2, 0> seconds(&filter.seconds);
  const auto shift = hn::Set(segments, 8 * filter.distance);
  // Returns a bit for each pair in the even segments of one word and the odd segments of another.
  const auto find = [&](const char* even, const char* odd) HWY_ATTR {
    std::uint64_t absent = 0;
#pragma GCC unroll 4
    for (std::size_t at = 0; at < kWord; at += kLanes) {
      const auto mixed = hn::OddEven(hn::BitCast(segments, load(odd + at)),
                                     hn::BitCast(segments, load(even + at)));
      const Bytes bytes = hn::BitCast(kTag, mixed);
      // This is `PairFilter::class_of`. Subtracting a true mask adds one.
      const Bytes is_ascii_from_zero = hn::VecFromMask(kTag, greater(bytes, all('0' - 1)));
      const Bytes classes = (hn::SaturatedSub(bytes, all('@')) - is_ascii_from_zero) & all(31);
      const auto next = hn::BitCast(segments, seconds[classes]) >> shift;
      absent |= bits((firsts[classes] & hn::BitCast(kTag, next)) == all(0)) << at;
    }
    return ~absent;
  };
  int limit = worst.sample_limit();
  const auto count_all = [&](const char* end) HWY_ATTR {
    const int count = std::popcount(find(end - kSize, end - kWord)) +
                      std::popcount(find(end - kWord, end - kSize));
    if (count > worst.count) worst = {count, static_cast<std::size_t>(end - text.data())};
    limit = worst.sample_limit();
  };

  constexpr std::uint64_t kEvenSegments = 0x00FF'00FF'00FF'00FF;
  const char* const last = text.data() + text.size() / kSize * kSize;
  std::uint64_t before = 0;
#pragma GCC unroll 2
  for (const char* start = text.data(); start != last; start += kSize) {
    const std::uint64_t now = find(start, start + kWord);
    const int across =
        std::popcount((std::exchange(before, now) & ~kEvenSegments) | (now & kEvenSegments));
    if (across > limit && start != text.data()) [[unlikely]]
      count_all(start + kWord);
    if (std::popcount(now) > limit) [[unlikely]]
      count_all(start + kSize);
  }
  if (last + kWord <= text.end()) count_all(last + kWord);
  count_all(text.end());
  return worst;
}

}  // namespace untwist::HWY_NAMESPACE
