#include "core/language/training.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <range/v3/view/cartesian_product.hpp>
#include <range/v3/view/iota.hpp>
#include <range/v3/view/reverse.hpp>
#include <range/v3/view/take.hpp>
#include <span>
#include <tuple>
#include <utility>

namespace untwist {
namespace {

void count(const Quadgrams& layout, std::span<const std::uint8_t> symbols,
           std::vector<std::uint64_t>& counts) {
  const std::size_t none = layout.unknown();
  for (std::size_t i = 3; i < symbols.size(); ++i) {
    const auto gram = symbols.subspan(i - 3, 4);
    ++counts[layout.index(gram[0], gram[1], gram[2], gram[3])];
    ++counts[layout.index(none, gram[1], gram[2], gram[3])];
    ++counts[layout.index(none, none, gram[2], gram[3])];
    ++counts[layout.index(none, none, none, gram[3])];
  }
}

/// The row of the same context with its oldest known symbol forgotten.
std::size_t shorter_context(const Quadgrams& layout, std::size_t a, std::size_t b, std::size_t c) {
  const std::size_t none = layout.unknown();
  if (a != none) return layout.index(none, b, c, 0);
  return layout.index(none, none, b != none ? c : none, 0);
}

/// Witten-Bell smoothing: a context leans on the shorter one by how varied its successors are.
std::vector<double> probabilities(const Quadgrams& layout,
                                  const std::vector<std::uint64_t>& counts) {
  const std::size_t predicted = layout.gap() + 1;
  constexpr double kLeaning = 4;
  std::vector<double> result(layout.size(), 1.0 / static_cast<double>(predicted));
  // Backwards, so that shorter contexts come first.
  const auto symbols =
      ranges::views::iota(std::size_t{0}, layout.symbols()) | ranges::views::reverse;
  for (const auto [a, b, c] : ranges::views::cartesian_product(symbols, symbols, symbols)) {
    const std::size_t row = layout.index(a, b, c, 0);
    const auto seen = std::span(counts).subspan(row, predicted);
    const double total = std::accumulate(seen.begin(), seen.end(), 0.0);
    const auto kinds = predicted - std::ranges::count(seen, 0U);
    const double weight = kLeaning * static_cast<double>(std::max<std::size_t>(kinds, 1));
    for (std::size_t d = 0; d < predicted; ++d) {
      const double fallback = result[shorter_context(layout, a, b, c) + d];
      result[row + d] = (static_cast<double>(seen[d]) + weight * fallback) / (total + weight);
    }
  }
  return result;
}

std::string costs(const Quadgrams& layout, const std::vector<std::uint64_t>& counts) {
  const std::size_t none = layout.unknown();
  // A share of the symbols is taken to ignore context, so that one odd name cannot sink a text.
  constexpr double kOdd = 0.01;
  const std::vector<double> likely = probabilities(layout, counts);
  std::string table(layout.size(), '\0');
  for (std::size_t i = 0; i < table.size(); ++i) {
    const double alone = likely[layout.index(none, none, none, i % layout.symbols())];
    const double bits = -std::log2((1 - kOdd) * likely[i] + kOdd * alone);
    table[i] = static_cast<char>(std::min(std::lround(bits * Quadgrams::kUnitsPerBit), 255L));
  }
  return table;
}

}  // namespace

void Training::add(std::string_view text) {
  std::vector<std::uint8_t> symbols;
  std::string word;
  for (std::size_t at = 0; at < text.size();) {
    const Letter letter = letter_at(letters_, text, at);
    at += letter.size;
    if (letter.is_symbol() || !word.empty()) symbols.push_back(layout_.symbol(letter));
    if (letter.is_symbol()) {
      word += letters_.spelling(letter.index);
    } else if (!word.empty()) {
      ++words_[std::exchange(word, "")];
    }
  }
  count(layout_, symbols, spaced_);
  long_grams_.add(symbols, true);
  std::erase(symbols, layout_.gap());
  count(layout_, symbols, unspaced_);
  long_grams_.add(symbols, false);
}

std::string Training::tables() const {
  const std::string quadgrams = costs(layout_, spaced_) + costs(layout_, unspaced_);
  return quadgrams + long_grams_.table(LanguageModel(letters_, quadgrams));
}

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
