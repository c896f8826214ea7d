// Kernels that find the line endings in a block of text, or the separators within its lines.

namespace untwist::HWY_NAMESPACE {

constexpr std::size_t kWords =
    4;  ///< How many words `find_line_ends` can rule out with a single test.

/// Appends `base` + 1 + the position of each set bit. The first few entries are stored
/// unconditionally, because a branch on the bit count would be mispredicted for most words when
/// lines are short.
HWY_INLINE const char** append_starts(std::uint64_t ends, const char* base, const char** starts) {
  constexpr int kAlwaysStored = 3;
  const int count = std::popcount(ends);
  const auto take = [&](int i) HWY_ATTR {
    // If the operand could be zero, the compiler would reintroduce such a branch.
    starts[i] = base + 1 + static_cast<unsigned>(std::countr_zero(ends | 1ULL << 63));
    ends &= ends - 1;
  };
#pragma GCC unroll 4
  for (int i = 0; i < kAlwaysStored; ++i) take(i);
  for (int i = kAlwaysStored; i < count; ++i) take(i);
  return starts + count;
}

LineSummary find_line_ends(std::string_view text, const char** starts) {
  constexpr std::size_t kGroup = kWords * kWord;
  const char** next = starts;
  Bytes any_cr = all(0);
  Bytes lowest_of_all = all(0);

  const char* group = text.data();
  const std::size_t rest = text.size() % kGroup;
  for (const char* end = group + text.size() - rest; group < end; group += kGroup) {
    // As signed bytes, LF, CR and non-ASCII bytes are all at most CR, so one comparison skips a
    // whole group within a long line.
    Bytes lowest = load(group);
#pragma GCC unroll 16
    for (std::size_t at = kLanes; at < kGroup; at += kLanes)
      lowest = least(lowest, load(group + at));
    if (hn::AllTrue(kTag, greater(lowest, all('\r')))) continue;
    lowest_of_all = least(lowest_of_all, lowest);

    for (const char* word = group; word < group + kGroup; word += kWord) {
      std::uint64_t ends = 0;
#pragma GCC unroll 4
      for (std::size_t at = 0; at < kWord; at += kLanes) {
        const Bytes bytes = load(word + at);
        const Mask cr = bytes == all('\r');
        any_cr |= hn::VecFromMask(kTag, cr);
        ends |= bits(hn::Or(cr, bytes == all('\n'))) << at;
      }
      next = append_starts(ends, word, next);
    }
  }

  LineSummary summary = plain_kernels.find_line_ends({group, rest}, next);
  summary.line_ends += next - starts;
  summary.has_cr |= !hn::AllTrue(kTag, any_cr == all(0));
  summary.ascii &= hn::AllTrue(kTag, lowest_of_all == all(0));
  return summary;
}

LineSummary count_lines(std::string_view text) {
  const std::size_t whole = text.size() - text.size() % kLanes;
  Bytes lowest = all(1);  // The XOR turns a CR into zero.
  Bytes any_bits = all(0);
  const std::size_t count = count_lanes(text.substr(0, whole), [&](Bytes bytes) HWY_ATTR {
    lowest = hn::Min(lowest, bytes ^ all('\r'));
    any_bits |= bytes;
    return bytes == all('\n');
  });
  const LineSummary rest = plain_kernels.count_lines(text.substr(whole));
  return {count + rest.line_ends, rest.has_cr || !hn::AllTrue(kTag, lowest == all(1)),
          rest.ascii && hn::AllFalse(kTag, greater(all(0), any_bits))};
}

void mark(char one, char other, std::string_view text, std::uint64_t* words) {
  const Bytes ones = all(one);
  const Bytes others = all(other);
  for (const char* word = text.begin(); word < text.end(); word += kWord) {
    std::uint64_t found = 0;
#pragma GCC unroll 4
    for (std::size_t at = 0; at < kWord; at += kLanes)
      found |= bits(hn::Or(load(word + at) == ones, load(word + at) == others)) << at;
    *words++ = found;
  }
}

}  // namespace untwist::HWY_NAMESPACE
