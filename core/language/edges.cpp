#include "core/language/edges.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>

#include "core/language/costs.hpp"

namespace untwist {
namespace {

enum class GapAt : std::uint8_t { neither_end, start, end };

/// The probability of this sequence of letters, summed over all ways to put gaps between them.
double chance_in_a_row(const Quadgrams& table, std::span<const std::uint8_t> letters, GapAt gap) {
  double chance = 0;
  for (unsigned inner = 0; inner < 1U << letters.size(); inner += 2) {
    Context context(table);
    if (gap == GapAt::start) context.restart();
    int cost = 0;
    for (std::size_t i = 0; i < letters.size(); ++i) {
      if ((inner >> i & 1) != 0) cost += context.add(table.gap());
      cost += context.add(letters[i]);
    }
    if (gap == GapAt::end) cost += context.add(table.gap()) - Context(table).add(table.gap());
    chance += std::exp2(-in_bits(cost));
  }
  return chance;
}

}  // namespace

double edge_bits(const LanguageModel& model, std::string_view text) {
  constexpr std::size_t kLetters = 4;
  constexpr std::size_t kBytes = 32;
  constexpr double kCutAnywhere = 0.15;  // The fraction of ends that are padded or cut mid-word.
  const auto first = model.letters_in(text.substr(0, kBytes));
  const auto last = model.letters_in(text.substr(text.size() - std::min(text.size(), kBytes)));
  if (first.size() < kLetters || last.size() < kLetters) return 0;
  const auto bits = [&](std::span<const std::uint8_t> letters, GapAt gap) {
    const double odds = chance_in_a_row(model.spaced(), letters, gap) /
                        chance_in_a_row(model.spaced(), letters, GapAt::neither_end);
    return -std::log2(kCutAnywhere + (1 - kCutAnywhere) * odds);
  };
  return bits(std::span(first).first(kLetters), GapAt::start) +
         bits(std::span(last).last(kLetters), GapAt::end);
}

}  // namespace untwist
