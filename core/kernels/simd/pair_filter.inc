// Finds the first window that has many pairs of a `PairFilter`.

namespace untwist::HWY_NAMESPACE {

std::size_t find_pairs(const PairFilter& filter, std::string_view text) {
  constexpr std::size_t kSize = PairWindow::kSize;
  const hn::Repartition<std::uint64_t, Tag> segments;
  const Table<2, 0> firsts(&filter.firsts);
  const Table<2, 0> seconds(&filter.seconds);
  const auto shift = hn::Set(segments, 8 * filter.distance);
  // Returns a bit for each pair in the even segments of 64 bytes and the odd segments of 64 others.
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
  const auto has_enough = [&](const char* start) HWY_ATTR {
    return std::popcount(find(start, start + kWord)) + std::popcount(find(start + kWord, start)) >=
           PairWindow::kPairs;
  };

  constexpr std::uint64_t kEvenSegments = 0x00FF'00FF'00FF'00FF;
  const char* const last = text.data() + text.size() / kSize * kSize;
  std::uint64_t before = 0;
#pragma GCC unroll 2
  for (const char* start = text.data(); start != last; start += kSize) {
    const std::uint64_t now = find(start, start + kWord);
    // These are the sampled pairs of the window that overlaps this one and the one before.
    const std::uint64_t across = (before & ~kEvenSegments) | (now & kEvenSegments);
    if (std::popcount(across) >= PairWindow::kSampledPairs) [[unlikely]] {
      if (start != text.data() && has_enough(start - kWord)) return start - text.data() + kWord - 1;
    }
    if (std::popcount(now) >= PairWindow::kSampledPairs) [[unlikely]] {
      if (has_enough(start)) return start - text.data() + kSize - 1;
    }
    before = now;
  }
  return text.size() - (text.size() >= kSize && has_enough(text.end() - kSize) ? 1 : 0);
}

}  // namespace untwist::HWY_NAMESPACE
