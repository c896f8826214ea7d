#include "core/crack/rivals/neighbours.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <map>
#include <numeric>
#include <optional>
#include <range/v3/view/sliding.hpp>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "core/ciphers/transforms/substitution.hpp"
#include "core/crack/candidate_set.hpp"
#include "core/option_ref.hpp"
#include "core/recipe/text_mapper.hpp"

namespace untwist {
namespace {

/// Returns the words of the plaintext, without repeats, as symbols of the model.
std::vector<std::uint8_t> symbols_of(const Candidate& candidate) {
  const LanguageModel& model = *candidate.context->model;
  std::vector<std::uint8_t> symbols;
  for (const Score::Word& word : candidate.score.words) {
    if (word.is_repeated) continue;
    std::ranges::copy(model.letters_in(word.in(candidate.plaintext)), std::back_inserter(symbols));
    if (candidate.score.is_spaced) symbols.push_back(model.spaced().gap());
  }
  return symbols;
}

/// Returns the two letters whose exchange lowers the quadgram cost of `symbols` the most, unless
/// every exchange raises it by far.
std::optional<std::pair<int, int>> best_exchange(const std::vector<std::uint8_t>& symbols,
                                                 const Quadgrams& table) {
  constexpr int kHopeless = -units(tuning::kNegligibleBits);
  // An exchange affects only the quadgrams that contain one of the two letters.
  using Gram = std::array<std::uint8_t, 4>;
  std::vector<std::vector<Gram>> containing(table.symbols());
  for (const auto window : symbols | ranges::views::sliding(4)) {
    const Gram gram{window[0], window[1], window[2], window[3]};
    for (const auto* symbol = gram.begin(); symbol != gram.end(); ++symbol) {
      if (std::find(gram.begin(), symbol, *symbol) == symbol) containing[*symbol].push_back(gram);
    }
  }
  std::tuple best(kHopeless, 0, 0);
  const auto letters = static_cast<std::uint8_t>(table.gap());
  for (std::uint8_t x = 0; x < letters; ++x) {
    for (std::uint8_t y = x + 1; y < letters; ++y) {
      if (containing[x].empty() && containing[y].empty()) continue;
      const auto gain_on = [&](const Gram& gram) {
        const auto swapped = [&](int i) { return gram[i] == x ? y : gram[i] == y ? x : gram[i]; };
        return table.cost(gram[0], gram[1], gram[2], gram[3]) -
               table.cost(swapped(0), swapped(1), swapped(2), swapped(3));
      };
      int gain = 0;
      for (const std::uint8_t letter : {x, y}) {
        for (const Gram& gram : containing[letter]) {
          if (gain < kHopeless) break;
          if (letter == x || std::ranges::count(gram, x) == 0) gain += gain_on(gram);
        }
      }
      best = std::max(best, std::tuple<int, int, int>(gain, x, y));
    }
  }
  const auto [gain, x, y] = best;
  return x == y ? std::nullopt : std::optional(std::pair(x, y));
}

/// A keyword alphabet can agree with a simpler key in most of its letters.
void add_exchanged_letters(const Candidate& candidate, Rivals& rivals) {
  const Score& score = candidate.score;
  const LanguageModel& model = *candidate.context->model;
  const auto exchange =
      best_exchange(symbols_of(candidate), score.is_spaced ? model.spaced() : model.unspaced());
  if (!exchange) return;
  const auto [x, y] = *exchange;
  Indices images(model.letters().size());
  std::iota(images.begin(), images.end(), 0);
  std::swap(images[x], images[y]);
  TextMapper mapper(candidate.plaintext);
  const std::string_view exchanged =
      mapper.map(*substitution_transform(model.letters(), images, Direction::decode));
  const double gain = score.bits - tuning::kExchangeBits - bits_of(candidate, exchanged);
  if (!is_significant(gain)) return;
  rivals.push_back(
      {gain,
       {fmt::format("the text scores better with '{}' and '{}' exchanged, so the cipher may be a "
                    "different substitution, or the text may be in another language",
                    model.letters().spelling(x), model.letters().spelling(y))}});
}

/// A shift over a larger alphabet can agree with a simpler key in most letters, and leave a digit
/// or a punctuation mark in place of each of the others.
void add_replaced_letter(const Candidate& candidate, Rivals& rivals) {
  const LanguageModel& model = *candidate.context->model;
  const std::string& text = candidate.plaintext;
  const auto replaced = [&](char mark, char letter) {
    std::string changed = text;
    std::ranges::replace(changed, mark, letter);
    return changed;
  };
  std::string missing;
  for (char letter = 'a'; letter <= 'z'; ++letter) {
    if (text.find(letter) == std::string::npos) missing += letter;
  }
  // A mark that stands for a letter is often followed by one, and seldom stands apart. Ordinary
  // punctuation ends a word, so that position is no evidence.
  std::map<char, int> marks;
  for (std::size_t at = 1; at + 1 < text.size(); ++at) {
    if (text[at] <= ' ' || is_letter(text[at])) continue;
    const bool precedes_letter = is_lower(text[at + 1]);
    const bool stands_apart = !precedes_letter && !is_letter(text[at - 1]);
    marks[text[at]] += static_cast<int>(precedes_letter) - static_cast<int>(stands_apart);
  }
  std::erase_if(marks, [](const auto& mark) { return mark.second <= 0; });
  std::tuple best(estimated_bits(model, text), '\0', '\0');
  for (const auto& [mark, lead] : marks) {
    for (const char letter : missing)
      best = std::min(best, {estimated_bits(model, replaced(mark, letter)), mark, letter});
  }
  const auto [bits, mark, letter] = best;
  if (mark == '\0') return;
  const double gain =
      candidate.score.bits - tuning::kExchangeBits - bits_of(candidate, replaced(mark, letter));
  if (!is_significant(gain)) return;
  rivals.push_back(
      {gain,
       {fmt::format(
           "the text scores better with '{}' in place of '{}', so the cipher may use another {}",
           letter, mark, parameter::alphabet.ref())}});
}

}  // namespace

void add_neighbour_rivals(const Candidate& candidate, Rivals& rivals) {
  const Score& score = candidate.score;
  // One line seldom has enough words to outweigh the prior, unless many of them are unknown.
  const std::size_t tolerated = candidate.context->options.per_line ? 2 + score.symbols : 0;
  if (!score.is_spaced || score.unknown_words > tolerated) add_exchanged_letters(candidate, rivals);
  // A short text with digits in its words is more likely a flag or a password.
  if (!candidate.context->options.per_line && candidate.plaintext.size() > tuning::kLongestFlag &&
      score.symbols > 0)
    add_replaced_letter(candidate, rivals);
}

}  // namespace untwist
