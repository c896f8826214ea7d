#include "core/language/training/training.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <range/v3/view/cartesian_product.hpp>
#include <range/v3/view/iota.hpp>
#include <range/v3/view/reverse.hpp>
#include <span>

#include "core/language/model_file.hpp"

namespace untwist {
namespace {

/// Returns the row for the same context without its oldest known symbol.
std::size_t shorter_context(const Quadgrams& layout, std::size_t a, std::size_t b, std::size_t c) {
  const std::size_t none = layout.unknown();
  if (a != none) return layout.index(none, b, c, 0);
  return layout.index(none, none, b != none ? c : none, 0);
}

/// Witten-Bell smoothing: the more distinct successors a context has, the more weight the shorter
/// context gets.
std::vector<double> probabilities(const Quadgrams& layout,
                                  const std::vector<std::uint64_t>& counts) {
  const std::size_t predicted = layout.gap() + 1;
  constexpr double kBackOffWeight = 4;
  std::vector<double> result(layout.size(), 1.0 / static_cast<double>(predicted));
  // Iterate in reverse, so that shorter contexts are computed first.
  const auto symbols =
      ranges::views::iota(std::size_t{0}, layout.symbols()) | ranges::views::reverse;
  for (const auto [a, b, c] : ranges::views::cartesian_product(symbols, symbols, symbols)) {
    const std::size_t row = layout.index(a, b, c, 0);
    const auto seen = std::span(counts).subspan(row, predicted);
    const double total = std::accumulate(seen.begin(), seen.end(), 0.0);
    const auto kinds = predicted - std::ranges::count(seen, 0U);
    const double weight = kBackOffWeight * static_cast<double>(std::max<std::size_t>(kinds, 1));
    for (std::size_t d = 0; d < predicted; ++d) {
      const double fallback = result[shorter_context(layout, a, b, c) + d];
      result[row + d] = (static_cast<double>(seen[d]) + weight * fallback) / (total + weight);
    }
  }
  return result;
}

std::string costs(const Quadgrams& layout, const std::vector<std::uint64_t>& counts) {
  const std::size_t none = layout.unknown();
  // This fraction of the symbols is assumed to be independent of context, so that one unusual name
  // cannot ruin the score of a text.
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

/// Counts the last four symbols of `history`, and the shorter n-grams at their end.
void count_quadgram(const Quadgrams& layout, LongGrams::History history,
                    std::vector<std::uint64_t>& counts) {
  const auto back = [&](int steps) { return LongGrams::symbol_in(history, steps); };
  const std::size_t none = layout.unknown();
  if (back(3) != none) ++counts[layout.index(back(3), back(2), back(1), back(0))];
  if (back(2) != none) ++counts[layout.index(none, back(2), back(1), back(0))];
  ++counts[layout.index(none, none, back(1), back(0))];
  ++counts[layout.index(none, none, none, back(0))];
}

}  // namespace

Training::Training(const Alphabet& letters) : letters_(letters), layout_(letters.size()) {
  LanguageModel::check_letters(letters);
  spaced_.counts.resize(layout_.size());
  unspaced_.counts.resize(layout_.size());
}

void Training::add(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    const Letter letter = letter_at(letters_, text, at);
    const std::string_view rest = text.substr(at);
    at += letter.size;
    if (letter.is_symbol() || word_) count(spaced_, layout_.symbol(letter));
    if (letter.is_symbol()) {
      count(unspaced_, letter.index);
      word_ = Lexicon::extended(word_.value_or(0), letter.index);
    } else if (word_) {
      words_.add_occurrence(*word_, Lexicon::punctuation(rest));
      word_.reset();
    }
  }
}

void Training::add_word_list(std::string_view list) {
  for (const std::string_view line : split_lines(list)) {
    for (std::size_t at = 0; at < line.size();) {
      const bool is_name = letter_at(letters_, line, at).capital;
      std::vector<std::uint8_t> word;
      while (at < line.size()) {
        const Letter letter = letter_at(letters_, line, at);
        at += letter.size;
        if (!letter.is_symbol()) break;
        word.push_back(letter.index);
      }
      if (word.empty()) continue;
      const Lexicon::Hash hash = Lexicon::hash_of(word);
      words_.add_entry(hash);
      if (is_name && names_.insert(hash).second) count_name(word);
    }
  }
}

void Training::count_name(std::span<const std::uint8_t> letters) {
  name_counts_.resize(layout_.size());
  LongGrams::History history = 0;
  for (const std::size_t symbol : {layout_.unknown(), layout_.unknown(), layout_.gap()})
    history = history << LongGrams::kSymbolBits | symbol;
  for (std::size_t i = 0; i <= letters.size(); ++i) {
    history = history << LongGrams::kSymbolBits | (i < letters.size() ? letters[i] : layout_.gap());
    count_quadgram(layout_, history, name_counts_);
  }
}

void Training::count(Stream& stream, std::size_t symbol) {
  stream.history = stream.history << LongGrams::kSymbolBits | symbol;
  if (++stream.length >= 6) long_grams_.add(stream.history, stream.spaced);
  if (stream.length >= 4) count_quadgram(layout_, stream.history, stream.counts);
}

std::string Training::tables(std::size_t long_gram_bytes) const {
  const std::string quadgrams = costs(layout_, spaced_.counts) + costs(layout_, unspaced_.counts);
  return quadgrams + long_grams_.table(LanguageModel(letters_, quadgrams), long_gram_bytes);
}

std::string Training::file(std::size_t long_gram_bytes) const {
  const auto [lexicon, classes] = words_.tables(long_gram_bytes);
  const std::string names = names_.empty() ? "" : costs(layout_, name_counts_);
  return model_file(letters_, {lexicon, classes, names}, tables(long_gram_bytes));
}

}  // namespace untwist
