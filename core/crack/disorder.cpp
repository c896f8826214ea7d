#include "core/crack/disorder.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <range/v3/view/reverse.hpp>
#include <utility>
#include <vector>

#include "core/language/costs.hpp"
#include "core/option_ref.hpp"

namespace untwist {
namespace {

/// Returns the cost of each letter plus that of the next, because a discontinuity before a letter
/// raises both. The first letter of a line has no value, because a discontinuity is expected there.
std::vector<std::optional<double>> costs_of_joins(std::string_view text,
                                                  const LanguageModel& model) {
  std::vector<std::optional<double>> costs;
  Context context(model.unspaced());
  bool starts_line = true;
  for (std::size_t at = 0, size = 1; at < text.size(); at += size) {
    const Letter letter = model.letter_at(text, at);
    size = letter.size;
    starts_line |= text[at] == '\n';
    if (!letter.is_symbol()) continue;
    const double bits = in_bits(context.add(letter.index));
    if (!costs.empty() && costs.back()) *costs.back() += bits;
    costs.push_back(std::exchange(starts_line, false) ? std::nullopt : std::optional(bits));
  }
  return costs;
}

/// Detects discontinuities at regular intervals, which mean that the pieces of the text score as
/// language but are out of order.
std::optional<Doubt> seams(const Candidate& candidate, const Puzzle& puzzle) {
  constexpr std::size_t kLongestStep = 100;
  constexpr std::size_t kFewestSteps = 12;
  if (candidate.score.spaced || puzzle.hasty) return std::nullopt;
  const auto costs = costs_of_joins(candidate.plaintext, *puzzle.model);
  // Skip mostly repeated text, because a repeated phrase has a period of its own.
  if (2 * candidate.score.letters < costs.size()) return std::nullopt;
  struct Sum {
    double count = 0;
    double bits = 0;
    double squares = 0;
  };
  const auto sum_of = [&](std::size_t first, std::size_t step) {
    Sum sum;
    for (std::size_t i = first; i < costs.size(); i += step) {
      if (costs[i])
        sum = {sum.count + 1, sum.bits + *costs[i], sum.squares + *costs[i] * *costs[i]};
    }
    return sum;
  };
  const Sum all = sum_of(0, 1);
  const double mean = all.bits / all.count;
  const double deviation = std::sqrt(all.squares / all.count - mean * mean);
  for (std::size_t step = 2; step <= std::min(kLongestStep, costs.size() / kFewestSteps); ++step) {
    for (std::size_t first = 0; first < step; ++first) {
      const Sum some = sum_of(first, step);
      // The threshold is five standard deviations, plus a margin for small samples, whose sums are
      // far from normally distributed.
      if (some.bits - some.count * mean <= deviation * (5 * std::sqrt(some.count) + 3)) continue;
      return Doubt{
          fmt::format("the text is discontinuous after every {} letters, so some of them are still "
                      "out of order",
                      step)};
    }
  }
  return std::nullopt;
}

double bits_in_a_row(const auto& words, std::string_view text, const LanguageModel& model) {
  LongContext context(model, model.spaced());
  int cost = 0;
  for (const Score::Word& word : words) {
    for (const std::uint8_t letter : model.letters_in(word.in(text))) cost += context.add(letter);
    cost += context.add(model.spaced().gap());
  }
  return in_bits(cost);
}

/// Detects reversed word order. If each word was reversed in place, reversing the whole message
/// gives valid words in the opposite order.
std::optional<Doubt> backward_words(const Candidate& candidate, const Puzzle& puzzle) {
  if (!puzzle.reordered_by || !candidate.score.spaced) return std::nullopt;
  const auto& words = candidate.score.words;
  const double gain =
      bits_in_a_row(words, candidate.plaintext, *puzzle.model) -
      bits_in_a_row(words | ranges::views::reverse, candidate.plaintext, *puzzle.model);
  if (gain < 4 + 3 * std::sqrt(words.size())) return std::nullopt;
  return Doubt{
      "the words score better in the opposite order, so each may be reversed on its own; " +
      option_ref("match", "\\w+") + " takes them one by one"};
}

/// Detects reversed line order. A message that is too long for the sample can be reversed only line
/// by line, which splits words.
std::optional<Doubt> backward_lines(const Candidate& candidate, const Puzzle& puzzle) {
  if (puzzle.reordered_by != Unit::line || !candidate.score.spaced) return std::nullopt;
  const std::vector<std::string_view> lines = split_lines(candidate.plaintext);
  const auto bits = [&](const auto& pieces, std::string_view gap) {
    return score_text(*puzzle.model, fmt::to_string(fmt::join(pieces, gap))).bits;
  };
  const double gain =
      std::min(bits(lines, " "), bits(lines, "")) - bits(lines | ranges::views::reverse, "");
  if (gain < 20 + 2 * static_cast<double>(lines.size())) return std::nullopt;
  return Doubt{"the lines score better in the opposite order, so they may be one message; use " +
               parameter::unit.ref()};
}

}  // namespace

std::optional<Doubt> find_disorder(const Candidate& candidate, const Puzzle& puzzle) {
  for (const auto test : {seams, backward_words, backward_lines}) {
    if (auto doubt = test(candidate, puzzle)) return doubt;
  }
  return std::nullopt;
}

}  // namespace untwist
