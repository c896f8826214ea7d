// Finds the bytes that are in an `AsciiSet`. One shuffle looks up a byte's column of the bitmap,
// and a second shuffle selects the bit within that column.

namespace untwist::HWY_NAMESPACE {

/// Looks up a byte's low four bits. A byte over 0x7F may give zero instead.
HWY_INLINE Bytes by_low_bits(Bytes table, Bytes bytes) {
  return shuffle(table, HWY_ARCH_X86 ? bytes : bytes & all(15));
}

/// Returns the lanes of `bytes` that are not in the set with these `AsciiSet::columns`.
HWY_INLINE Mask is_outside(Bytes columns, Bytes bytes) {
  static constexpr std::array<std::uint8_t, kBlock> kRowBits{1, 2, 4, 8, 16, 32, 64, 128};
  const Bytes row = shuffle(load_block(&kRowBits), hn::ShiftRight<4>(bytes));
  return (by_low_bits(columns, bytes) & row) == all(0);
}

/// Returns a mask of which of the `kWord` bytes at `text` are in the set.
HWY_INLINE std::uint64_t members(const AsciiSet& set, const char* text) {
  std::uint64_t outside = 0;
#pragma GCC unroll 4
  for (std::size_t at = 0; at < kWord; at += kLanes)
    outside |= bits(is_outside(load_block(&set.columns), load(text + at))) << at;
  return ~outside;
}

void mark_outside(const AsciiSet& set, std::string_view text, std::uint64_t* words) {
  for (const char* word = text.begin(); word < text.end(); word += kWord)
    *words++ = ~members(set, word);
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

// Few processors can compress or expand bytes under a mask. So eight bytes are shuffled at a time,
// with indices that their eight bits select from a table.

using Eight = hn::FixedTag<std::uint8_t, 8>;
using EightShuffles = std::array<std::array<std::uint8_t, 8>, 256>;

/// Calls `set(indices, position, rank)` for each set bit of each row's number.
template <typename Set>
constexpr EightShuffles shuffles_by_mask(Set set) {
  EightShuffles rows{};
  for (unsigned mask = 0; mask < rows.size(); ++mask) {
    rows[mask].fill(0x80);
    for (std::uint8_t at = 0, rank = 0; at < 8; ++at) {
      if ((mask >> at & 1) != 0) set(rows[mask], at, rank++);
    }
  }
  return rows;
}

HWY_INLINE hn::Vec<Eight> load_eight(const void* from) {
  return hn::LoadU(Eight(), static_cast<const std::uint8_t*>(from));
}

/// Calls `visit` with the offset and the mask of each eight bytes, for whole words. The bits beyond
/// the text are clear.
template <typename Visit>
HWY_INLINE void for_each_eight(const AsciiSet& set, std::string_view text, Visit visit) {
  for (std::size_t at = 0; at < text.size(); at += kWord) {
    const std::size_t beyond = kWord - std::min(kWord, text.size() - at);
    const std::uint64_t found = members(set, text.data() + at) << beyond >> beyond;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kWord; i += 8)
      visit(at + i, static_cast<unsigned>(found >> i & 0xFF));
  }
}

std::size_t compress(const AsciiSet& set, std::string_view text, char* out) {
  static constexpr EightShuffles kShuffles =
      shuffles_by_mask([](auto& row, std::uint8_t at, std::uint8_t rank) { row[rank] = at; });
  auto* to = reinterpret_cast<std::uint8_t*>(out);
  for_each_eight(set, text, [&](std::size_t at, unsigned mask) HWY_ATTR {
    hn::StoreU(hn::TableLookupBytesOr0(load_eight(text.data() + at), load_eight(&kShuffles[mask])),
               Eight(), to);
    to += std::popcount(mask);
  });
  return reinterpret_cast<char*>(to) - out;
}

void expand(const AsciiSet& set, const char* replacements, std::span<char> text) {
  static constexpr EightShuffles kShuffles =
      shuffles_by_mask([](auto& row, std::uint8_t at, std::uint8_t rank) { row[at] = rank; });
  for_each_eight(set, {text.data(), text.size()}, [&](std::size_t at, unsigned mask) HWY_ATTR {
    const auto indices = load_eight(&kShuffles[mask]);
    const auto kept =
        hn::IfThenElseZero(indices == hn::Set(Eight(), 0x80), load_eight(text.data() + at));
    hn::StoreU(kept | hn::TableLookupBytesOr0(load_eight(replacements), indices), Eight(),
               reinterpret_cast<std::uint8_t*>(text.data() + at));
    replacements += std::popcount(mask);
  });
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
