// Finds the bytes that are in an `AsciiSet`. One shuffle looks up a byte's column of the bitmap,
// and a second shuffle selects the bit within that column.

namespace untwist::HWY_NAMESPACE {

/// Returns a mask of which of the `kWord` bytes at `text` are in the set.
HWY_INLINE std::uint64_t members(const AsciiSet& set, const char* text) {
  static constexpr std::array<std::uint8_t, kBlock> kRowBits{1, 2, 4, 8, 16, 32, 64, 128};
  std::uint64_t outside = 0;
#pragma GCC unroll 4
  for (std::size_t at = 0; at < kWord; at += kLanes) {
    const Bytes bytes = load(text + at);
    const Bytes column = shuffle(load_block(&set.columns), HWY_ARCH_X86 ? bytes : bytes & all(15));
    const Bytes row = shuffle(load_block(&kRowBits), hn::ShiftRight<4>(bytes));
    outside |= bits((column & row) == all(0)) << at;
  }
  return ~outside;
}

std::size_t span(const AsciiSet& set, std::string_view text) {
  for (std::size_t at = 0; at < text.size(); at += kWord) {
    const std::uint64_t found = members(set, text.data() + at);
    if (~found != 0) return std::min(at + std::countr_one(found), text.size());
  }
  return text.size();
}

std::size_t count_runs(const AsciiSet& set, std::string_view text) {
  std::size_t runs = 0;
  std::uint64_t found = 0;
  for (std::size_t at = 0; at < text.size(); at += kWord) {
    const std::uint64_t before = found >> (kWord - 1);
    found = members(set, text.data() + at);
    // The bits beyond the text are shifted out.
    runs += std::popcount((found & ~(found << 1 | before))
                          << (kWord - std::min(kWord, text.size() - at)));
  }
  return runs;
}

// The 64-byte windows overlap, so the first `shortest` bytes of any run are all within one of them.
std::string_view find_run(const AsciiSet& set, std::string_view text, std::size_t shortest) {
  // `mask &= mask >> shift` turns a mask of the runs of n bytes into one of the runs of n + shift
  // bytes, if the shift is at most n. These shifts go from 1 byte to `shortest`.
  std::array<std::size_t, std::bit_width(kLongestMinimumRun - 1)> shifts;
  for (std::size_t covered = 1; std::size_t& shift : shifts)
    covered += shift = std::min(covered, shortest - covered);
  for (std::size_t at = 0; at < text.size(); at += kWord + 1 - shortest) {
    const std::uint64_t found = members(set, text.data() + at);
    std::uint64_t starts = found;
#pragma GCC unroll 5
    for (const std::size_t shift : shifts) starts &= starts >> shift;
    if (starts == 0) continue;
    const std::size_t start = at + std::countr_zero(starts);
    if (start + shortest > text.size()) break;
    std::size_t end = start + std::countr_one(found >> (start - at));
    if (end == at + kWord && end < text.size()) end += span(set, text.substr(end));
    return text.substr(start, end - start);
  }
  return text.substr(text.size());
}

}  // namespace untwist::HWY_NAMESPACE
