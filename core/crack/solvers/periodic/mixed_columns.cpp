#include "core/crack/solvers/periodic/mixed_columns.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "core/analysis/coincidences.hpp"
#include "core/crack/outer_key.hpp"
#include "core/crack/shortlist.hpp"
#include "core/language/costs.hpp"

namespace untwist {
namespace {

constexpr std::size_t kLongestMixedKey = 32;
constexpr std::size_t kMaxSymbols = 1200;

/// The annealing move for an alphabet that starts with a keyword of `length` letters.
void change_keyword(std::size_t length, Arrangement& order, RandomDigits& digits) {
  const auto letter = order.begin() + static_cast<std::ptrdiff_t>(digits.below(length));
  const auto other = order.begin() + static_cast<std::ptrdiff_t>(digits.below(order.size()));
  if (digits.below(2) == 0) {
    std::iter_swap(letter, other);
  } else {
    letter < other ? std::rotate(letter, other, other + 1)
                   : std::rotate(other, other + 1, letter + 1);
  }
  std::sort(order.begin() + static_cast<std::ptrdiff_t>(length), order.end());
}

}  // namespace

std::vector<MixedColumns> MixedColumns::likely(const Task& task, MixedAlphabet mixed) {
  constexpr std::size_t kShortestColumn = 8;
  constexpr std::size_t kMaxPeriods = 3;
  const SearchContext& context = task.context;
  const SearchOptions& options = context.options;
  if (!context.model->letters().is_latin() || options.known[parameter::alphabet]) return {};
  if (context.is_guess && !is_mostly_letters(task.node.sample(), *context.model)) return {};
  const Tokens tokens(task.node.sample(), *context.model, Alphabet::latin());
  std::vector<std::pair<Stepping, std::size_t>> hypotheses;
  std::vector<double> costs;
  std::vector<std::vector<std::uint32_t>> seen;
  for (const Stepping& stepping : possible_steppings(context)) {
    std::vector<std::uint32_t> moves = tokens.moves(stepping.advance, stepping.restart);
    if (std::ranges::count(seen, moves) > 0) continue;
    for (std::size_t period = std::max<std::size_t>(options.min_key_length, 2);
         period <= std::min(options.max_key_length, kLongestMixedKey); ++period) {
      std::vector<std::uint8_t> letters;
      std::vector<std::uint32_t> columns;
      for (std::size_t i = 0; i < moves.size(); ++i) {
        if (!tokens.is_evidence(tokens.list[i])) continue;
        letters.push_back(tokens.list[i].number);
        columns.push_back(moves[i] % period);
      }
      if (letters.size() < kShortestColumn * period) break;
      // The columns of a language have about twice this excess.
      const double least = 0.045 * static_cast<double>(letters.size()) / std::sqrt(period);
      const double excess = excess_within(letters, columns);
      if (excess < std::max(least, 2.0)) continue;
      hypotheses.emplace_back(stepping, period);
      costs.push_back(-excess);
    }
    seen.push_back(std::move(moves));
  }
  std::vector<MixedColumns> texts;
  for (const std::size_t i : shortlist(costs, 1.5, 1, kMaxPeriods))
    texts.push_back({tokens, hypotheses[i].first, hypotheses[i].second, mixed});
  return texts;
}

MixedColumns::MixedColumns(const Tokens& tokens, const Stepping& stepping, std::size_t period,
                           MixedAlphabet mixed)
    : table_(tokens.table),
      stepping_(stepping),
      mixed_(mixed),
      usual_order_(kLetters),
      counts_(period) {
  constexpr std::size_t kLongestColumn = 250;  // More could overflow the sums in `frequency_cost`.
  std::iota(usual_order_.begin(), usual_order_.end(), 0);
  const std::vector<std::uint32_t> moves = tokens.moves(stepping.advance, stepping.restart);
  std::vector<std::size_t> totals(period);
  for (std::size_t i = 0; i < std::min(moves.size(), kMaxSymbols); ++i) {
    const Token& token = tokens.list[i];
    const std::size_t column = moves[i] % period;
    cells_.push_back(column * kRow + token.number);
    if (tokens.is_evidence(token) && totals[column]++ < kLongestColumn)
      ++counts_[column][token.number];
  }
}

[[gnu::flatten]] int MixedColumns::frequency_cost(const Arrangement& order,
                                                  Arrangement& shifts) const {
  constexpr std::size_t kLanes = 32;
  const Arrangement& plain = mixed_ == MixedAlphabet::cipher ? usual_order_ : order;
  const Arrangement& cipher = mixed_ == MixedAlphabet::plain ? usual_order_ : order;
  // The costs of the plain alphabet are listed backwards, so that those of one cipher letter under
  // all shifts are adjacent.
  std::array<std::uint16_t, 3 * kLetters> backwards;
  for (std::size_t i = 0; i < kLetters; ++i) {
    backwards[i] = backwards[i + kLetters] = backwards[i + 2 * kLetters] =
        table_->cost_alone(plain[i == 0 ? 0 : kLetters - i]);
  }
  shifts.resize(period());
  int total = 0;
  for (std::size_t column = 0; column < period(); ++column) {
    std::array<std::uint16_t, kLanes> sums{};
    for (std::size_t place = 0; place < kLetters; ++place) {
      const std::uint16_t count = counts_[column][cipher[place]];
      const std::uint16_t* const costs = &backwards[kLetters - place];
      for (std::size_t shift = 0; shift < kLanes; ++shift) sums[shift] += count * costs[shift];
    }
    std::uint32_t best = UINT32_MAX;
    for (std::uint32_t shift = 0; shift < kLanes; ++shift)
      best = std::min(best, sums[shift] * std::uint32_t{kLanes} + shift);
    shifts[column] = best % kLanes;
    total += static_cast<int>(best / kLanes);
  }
  return total;
}

int MixedColumns::cost(const Arrangement& order, const Arrangement& shifts) const {
  const Arrangement& plain = mixed_ == MixedAlphabet::cipher ? usual_order_ : order;
  const Arrangement& cipher = mixed_ == MixedAlphabet::plain ? usual_order_ : order;
  std::array<std::uint8_t, kLongestMixedKey * kRow> images;
  for (std::size_t column = 0; column < period(); ++column) {
    std::uint8_t* const row = &images[column * kRow];
    for (std::size_t place = 0, shift = shifts[column]; place < kLetters; ++place)
      row[cipher[place]] = plain[place - shift + (place < shift ? kLetters : 0)];
    std::iota(row + kLetters, row + kRow, 0);
  }
  QuadgramScorer scorer(*table_);
  int sum = 0;
  for (const std::uint16_t cell : cells_) sum += scorer.add(images[cell]);
  return sum;
}

int MixedColumns::cost(const Arrangement& order) const {
  thread_local Arrangement shifts;
  frequency_cost(order, shifts);
  return cost(order, shifts);
}

Arrangement MixedColumns::separate_alphabets(Random& random) const {
  constexpr std::size_t kStepsPerColumn = 60'000;
  constexpr std::size_t kContext = 3;
  Arrangement images(period() * kRow);
  for (std::size_t cell = 0; cell < images.size(); ++cell)
    images[cell] = cell % kRow - (cell % kRow < kLetters ? 0 : kLetters);
  std::vector<std::vector<std::uint16_t>> places(images.size());
  Arrangement plain(kContext, table_->unknown());
  for (const std::uint16_t cell : cells_) {
    places[cell].push_back(plain.size());
    plain.push_back(images[cell]);
  }
  plain.resize(plain.size() + kContext, table_->gap());
  // The cost of the quadgrams that a cell is in. If the period is short, some are counted twice.
  const auto cost_around = [&](std::size_t cell) {
    int sum = 0;
    for (const std::size_t at : places[cell]) {
      for (const std::uint8_t* gram = &plain[at - kContext]; gram <= &plain[at]; ++gram)
        sum += table_->cost(gram[0], gram[1], gram[2], gram[3]);
    }
    return sum;
  };
  const auto exchange = [&](std::size_t one, std::size_t other) {
    std::swap(images[one], images[other]);
    for (const std::size_t cell : {one, other}) {
      for (const std::size_t at : places[cell]) plain[at] = images[cell];
    }
  };
  const double scale = Quadgrams::kUnitsPerBit *
                       std::sqrt(static_cast<double>(size()) / static_cast<double>(period()) / 100);
  const std::size_t steps = kStepsPerColumn * period();
  for (std::size_t step = 0; step < steps; ++step) {
    RandomDigits digits(random);
    const std::size_t row = digits.below(period()) * kRow;
    const auto [one, other] = digits.two_below(kLetters);
    const double temperature =
        scale * std::lerp(6, 3.5, static_cast<double>(step) / static_cast<double>(steps));
    const double limit = cost_around(row + one) + cost_around(row + other) +
                         temperature * exponential_quantiles()[digits.below(256)];
    exchange(row + one, row + other);
    if (cost_around(row + one) + cost_around(row + other) > limit) exchange(row + one, row + other);
  }
  return images;
}

int MixedColumns::agreement(const Arrangement& order, const Arrangement& separate) const {
  std::array<std::uint8_t, kLetters> places;
  for (std::uint8_t place = 0; place < kLetters; ++place) places[order[place]] = place;
  const std::uint8_t* const plain =
      mixed_ == MixedAlphabet::cipher ? usual_order_.data() : places.data();
  const std::uint8_t* const cipher =
      mixed_ == MixedAlphabet::plain ? usual_order_.data() : places.data();
  int total = 0;
  for (std::size_t column = 0; column < period(); ++column) {
    std::array<std::int16_t, 2 * kLetters> votes{};
    for (std::size_t letter = 0; letter < kLetters; ++letter)
      votes[kLetters + cipher[letter] - plain[separate[column * kRow + letter]]] +=
          counts_[column][letter];
    std::int16_t most = 0;
    for (std::size_t shift = 0; shift < kLetters; ++shift)
      most = std::max<std::int16_t>(most, votes[shift] + votes[shift + kLetters]);
    total += most;
  }
  return total;
}

// If both alphabets are mixed, partial fits are deep local optima, so this takes many short runs.
Arrangement MixedColumns::fitted_order(const Arrangement& separate, Random& random) const {
  constexpr int kMinRuns = 3;
  const int most_runs = mixed_ == MixedAlphabet::both ? 40 : kMinRuns;
  int letters = 0;
  for (const auto& column : counts_) letters += std::reduce(column.begin(), column.end(), 0);
  const auto cost = [&](const Arrangement& order) {
    return units(1) * (letters - agreement(order, separate));
  };
  const double temperature = letters / 75.0;
  Optimum best{{}, INT32_MAX};
  for (int run = 0; run < most_runs && best.cost > units(0.08 * letters); ++run) {
    if (run >= kMinRuns && best.cost > units(0.45 * letters)) break;
    Optimum found = anneal(random_order(kLetters, random), {60'000, temperature, 0.6 * temperature},
                           random, swap_two, cost);
    if (found.cost < best.cost) best = std::move(found);
  }
  return best.key;
}

// One exchange in the order changes every column, so annealing an arbitrary order directly fails.
// Half of the runs therefore solve the columns separately, and fit an order to the result. That
// needs long columns, so the others assume a short keyword, which letter frequencies can find.
std::vector<Optimum> MixedColumns::annealed(const Task& task) const {
  constexpr std::size_t kShortestKeyword = 6;
  const double scale = static_cast<double>(size()) / 600;
  const Schedule rough{
      .steps = 40'000, .first_temperature = 13 * scale, .last_temperature = 8 * scale};
  const Schedule fine{
      .steps = 4000, .first_temperature = 20 * scale, .last_temperature = 6 * scale};
  const auto by_quadgrams = [&](const Arrangement& order) { return cost(order); };
  const std::size_t runs = mixed_ == MixedAlphabet::both ? 24 : 10;
  return best_of_runs(task, {.runs = runs, .agreeing = 2}, [&](std::size_t run, Random& random) {
    if (run % 2 == 0)
      return anneal(fitted_order(separate_alphabets(random), random), fine, random, swap_two,
                    by_quadgrams);
    Arrangement shifts;
    const auto change = std::bind_front(change_keyword, kShortestKeyword + run / 2 % 4);
    const Optimum near =
        anneal(random_order(kLetters, random), rough, random, change,
               [&](const Arrangement& order) { return frequency_cost(order, shifts); });
    return anneal(near.key, fine, random, change, by_quadgrams);
  });
}

}  // namespace untwist
