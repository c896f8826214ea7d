#include "core/language/training.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <range/v3/view/cartesian_product.hpp>
#include <range/v3/view/iota.hpp>
#include <range/v3/view/reverse.hpp>
#include <range/v3/view/take.hpp>
#include <span>

namespace untwist {
namespace {

constexpr std::size_t kNone = Quadgrams::kUnknown;
constexpr std::size_t kPredicted = Quadgrams::kGap + 1;

void count(std::span<const std::uint8_t> symbols, std::vector<std::uint64_t>& counts) {
  for (std::size_t i = 3; i < symbols.size(); ++i) {
    const auto gram = symbols.subspan(i - 3, 4);
    ++counts[Quadgrams::index(gram[0], gram[1], gram[2], gram[3])];
    ++counts[Quadgrams::index(kNone, gram[1], gram[2], gram[3])];
    ++counts[Quadgrams::index(kNone, kNone, gram[2], gram[3])];
    ++counts[Quadgrams::index(kNone, kNone, kNone, gram[3])];
  }
}

/// The row of the same context with its oldest known symbol forgotten.
std::size_t shorter_context(std::size_t a, std::size_t b, std::size_t c) {
  if (a != kNone) return Quadgrams::index(kNone, b, c, 0);
  return Quadgrams::index(kNone, kNone, b != kNone ? c : kNone, 0);
}

/// Witten-Bell smoothing: a context leans on the shorter one by how varied its successors are.
std::vector<double> probabilities(const std::vector<std::uint64_t>& counts) {
  constexpr double kLeaning = 4;
  std::vector<double> result(Quadgrams::kSize, 1.0 / kPredicted);
  // Backwards, so that shorter contexts come first.
  const auto symbols =
      ranges::views::iota(std::size_t{0}, Quadgrams::kSymbols) | ranges::views::reverse;
  for (const auto [a, b, c] : ranges::views::cartesian_product(symbols, symbols, symbols)) {
    const std::size_t row = Quadgrams::index(a, b, c, 0);
    const auto seen = std::span(counts).subspan(row, kPredicted);
    const double total = std::accumulate(seen.begin(), seen.end(), 0.0);
    const auto kinds = kPredicted - std::ranges::count(seen, 0U);
    const double weight = kLeaning * static_cast<double>(std::max<std::size_t>(kinds, 1));
    for (std::size_t d = 0; d < kPredicted; ++d) {
      const double fallback = result[shorter_context(a, b, c) + d];
      result[row + d] = (static_cast<double>(seen[d]) + weight * fallback) / (total + weight);
    }
  }
  return result;
}

std::string costs(const std::vector<std::uint64_t>& counts) {
  // A share of the symbols is taken to ignore context, so that one odd name cannot sink a text.
  constexpr double kOdd = 0.01;
  const std::vector<double> likely = probabilities(counts);
  std::string table(Quadgrams::kSize, '\0');
  for (std::size_t i = 0; i < table.size(); ++i) {
    const double alone = likely[Quadgrams::index(kNone, kNone, kNone, i % Quadgrams::kSymbols)];
    const double bits = -std::log2((1 - kOdd) * likely[i] + kOdd * alone);
    table[i] = static_cast<char>(std::min(std::lround(bits * Quadgrams::kUnitsPerBit), 255L));
  }
  return table;
}

}  // namespace

void Training::add(std::string_view text) {
  std::vector<std::uint8_t> symbols;
  std::string word;
  for (const char c : text) {
    if (is_letter(c) || !word.empty()) symbols.push_back(Quadgrams::symbol(c));
    if (is_letter(c)) {
      word += to_lower(c);
    } else if (!word.empty()) {
      ++words_[std::exchange(word, "")];
    }
  }
  count(symbols, spaced_);
  std::erase(symbols, Quadgrams::kGap);
  count(symbols, unspaced_);
}

std::string Training::tables() const { return costs(spaced_) + costs(unspaced_); }

std::string Training::word_counts(std::size_t most) const {
  std::vector<std::pair<std::string, std::uint64_t>> words(words_.begin(), words_.end());
  // Other single letters are the stumps of contractions.
  std::erase_if(
      words, [](const auto& w) { return w.first.size() == 1 && w.first != "a" && w.first != "i"; });
  std::ranges::sort(words, [](const auto& x, const auto& y) {
    return std::tie(y.second, x.first) < std::tie(x.second, y.first);
  });
  std::string list;
  for (const auto& [word, times] : words | ranges::views::take(most))
    list += fmt::format("{} {}\n", word, times);
  return list;
}

}  // namespace untwist
