#include "core/crack/rivals/passage.hpp"

#include <algorithm>
#include <cstdint>

#include "core/language/costs.hpp"
#include "core/tuning.hpp"

namespace untwist {
namespace {

/// The cost of a passage that starts or ends before `pieces[i]`. Labels and signatures are short,
/// so a boundary costs least near the ends of the text.
double boundary_bits(const DecipheredText& text, const std::vector<Passage>& pieces, std::size_t i,
                     bool is_start) {
  if (i == 0 || i == pieces.size()) return i == 0 ? text.start_bits : text.end_bits;
  const std::string_view gap = Passage{pieces[i - 1].end, pieces[i].begin}.in(text.plaintext);
  double bits = tuning::kWordBoundaryBits;
  if (gap.starts_with(':') || gap.find_first_of("\n\"") != std::string_view::npos)
    bits = tuning::kLineBoundaryBits;
  if (gap.starts_with('{') && i <= 2 && !is_start) bits = tuning::kFlagBoundaryBits;
  return bits + std::min(text.start_bits + in_bits(log2_units(i)),
                         text.end_bits + in_bits(log2_units(pieces.size() - i)));
}

}  // namespace

Passage best_passage(const DecipheredText& text, const std::vector<Passage>& pieces) {
  Passage best;
  Passage open;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const double start = boundary_bits(text, pieces, i, true);
    if (-start > open.gain) open = {pieces[i].begin, 0, -start, start};
    open.gain += pieces[i].gain;
    if (open.gain <= best.gain) continue;
    const double end = boundary_bits(text, pieces, i + 1, false);
    if (open.gain - end > best.gain)
      best = {open.begin, pieces[i].end, open.gain - end, open.boundary_bits + end};
  }
  return best;
}

double limited_saving(const Score::Word& word) {
  constexpr std::uint32_t kLongestName = 16;
  const std::uint32_t names = 1 + (word.end - word.begin) / kLongestName;
  return std::max<double>(word.saved, -tuning::kWorstWordBits * names);
}

Passage piece_for(const Score::Word& word, double gain) {
  return {word.begin, word.end, word.is_repeated ? std::min(gain, 0.0) : gain};
}

std::size_t line_of(const Passage& passage, std::string_view text) {
  return 1 + std::ranges::count(text.substr(0, passage.begin), '\n');
}

}  // namespace untwist
