// Finds the first line that has no trigram of a `TrigramSet`.

namespace untwist::HWY_NAMESPACE {

std::size_t find_line_without(const TrigramSet& set, std::string_view text) {
  const Bytes firsts = load_block(set.firsts().data());
  const Bytes thirds = load_block(set.thirds().data());
  bool line_has_trigram = false;
#pragma GCC unroll 2
  for (const char* word = text.begin(); word < text.end(); word += kWord) {
    std::uint64_t starts = 0;
    std::uint64_t line_ends = 0;
#pragma GCC unroll 4
    for (std::size_t at = 0; at < kWord; at += kLanes) {
      const Bytes bytes = load(word + at);
      const Bytes slots = load(word + at + 1) & all(TrigramSet::kSlots - 1);
      starts |= bits(hn::And(shuffle(firsts, slots) == bytes,
                             shuffle(thirds, slots) == load(word + at + 2)))
                << at;
      line_ends |= bits(bytes == all('\n')) << at;
    }
    // Subtracting any marks in a line borrows from the bit of its LF, and clears it.
    const std::uint64_t marks = starts | static_cast<std::uint64_t>(line_has_trigram);
    line_has_trigram = marks > line_ends;
    if (const std::uint64_t found = line_ends & (line_ends - marks); found != 0) [[unlikely]]
      return std::min<std::size_t>(word - text.begin() + std::countr_zero(found), text.size());
  }
  return text.size();
}

}  // namespace untwist::HWY_NAMESPACE
