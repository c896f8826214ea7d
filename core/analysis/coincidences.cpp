#include "core/analysis/coincidences.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace untwist {
namespace {

/// Symbols that differ by a multiple of this count as equal, which hardly matters for any alphabet.
constexpr std::size_t kSymbols = 32;
constexpr std::size_t kTrigramSlots = kSymbols * kSymbols * kSymbols;

double pairs_of(double count) { return count * (count - 1) / 2; }

double chance_of_equal(std::span<const std::uint8_t> symbols) {
  std::array<int, kSymbols> counts{};
  double pairs = 0;
  for (const std::uint8_t symbol : symbols) pairs += counts[symbol % kSymbols]++;
  return (pairs + 1) / (pairs_of(static_cast<double>(symbols.size())) + 1);
}

double deviations(double count, double expected) {
  return (count - expected) / std::sqrt(expected + 1);
}

}  // namespace

Coincidences::Coincidences(std::span<const std::uint8_t> symbols, std::size_t period)
    : period_(period),
      chance_(chance_of_equal(symbols)),
      counts_(kTrigramSlots + period * (kSymbols + 1) * kSymbols) {}

double Coincidences::excess(std::span<const std::uint8_t> symbols) {
  symbols = symbols.first(std::min(symbols.size(), kLongest));
  std::ranges::fill(counts_, 0);
  std::uint8_t* const trigrams = counts_.data();
  std::uint8_t* const bigrams = trigrams + kTrigramSlots;
  std::uint8_t* const letters = bigrams + period_ * kSymbols * kSymbols;
  std::array<int, 3> equal{};
  std::size_t recent = 0;
  for (std::size_t phase = 0, period = period_; const std::uint8_t symbol : symbols) {
    recent = (recent * kSymbols + symbol % kSymbols) % kTrigramSlots;
    equal[0] += letters[phase * kSymbols + recent % kSymbols]++;
    equal[1] += bigrams[phase * kSymbols * kSymbols + recent % (kSymbols * kSymbols)]++;
    equal[2] += trigrams[(recent + phase * 11'827) % kTrigramSlots]++;
    phase = phase + 1 == period ? 0 : phase + 1;
  }
  const auto period = static_cast<double>(period_);
  const double pairs = period * pairs_of(static_cast<double>(symbols.size()) / period);
  // The phases share the table of trigrams, so some of their slots collide.
  const double collisions = (period - 1) / kTrigramSlots;
  const double longer = deviations(equal[1], pairs * chance_ * chance_) +
                        deviations(equal[2], pairs * (std::pow(chance_, 3) + collisions));
  return period_ == 1 ? longer / std::sqrt(2)
                      : (longer + deviations(equal[0], pairs * chance_)) / std::sqrt(3);
}

double excess_within(std::span<const std::uint8_t> symbols,
                     std::span<const std::uint32_t> classes) {
  std::vector<std::array<int, kSymbols + 1>> counts(std::ranges::max(classes) + 1);
  double equal = 0;
  double pairs = 0;
  for (std::size_t i = 0; i < classes.size(); ++i) {
    equal += counts[classes[i]][symbols[i] % kSymbols]++;
    pairs += counts[classes[i]][kSymbols]++;
  }
  return deviations(equal, pairs * chance_of_equal(symbols));
}

}  // namespace untwist
