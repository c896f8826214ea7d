#include "core/crack/solvers/transposition/turns.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/ciphers/keys/columns.hpp"
#include "core/crack/solvers/anneal.hpp"

namespace untwist {
namespace {

/// The annealing move. Correctly adjacent columns should stay together, so most moves exchange two
/// adjacent blocks of columns.
void move_columns(Arrangement& turns, Dice& dice) {
  if (dice.below(4) == 0) return swap_two(turns, dice);
  const auto [one, other] = dice.two_below(turns.size());
  const auto first = turns.begin() + std::min(one, other);
  const auto last = turns.begin() + std::max(one, other);
  std::rotate(first, first + 1 + dice.below(last - first), last + 1);
}

/// A hypothesis: one `Shuffle` at one grid width.
struct Guess {
  const Shuffle* shuffle;
  Readout readout;
  std::size_t width;
  Peak best{};
  /// The cost from `Ranking::offer`, with half of the column order's cost discounted.
  double bits = 0;

  /// Anneals `rough_runs` times on the costs of column pairs, and then anneals the best result on
  /// quadgrams, with `fine_steps` steps per pair of columns.
  Peak run(std::size_t rough_runs, std::size_t fine_steps, Random& random) const {
    Grid grid(*shuffle, readout, width);
    std::size_t symbols = 0;
    for (const Shuffle::Symbols& message : shuffle->messages) symbols += message.size();
    const double rows = std::min(static_cast<double>(symbols) / width, 40.0);
    const double heat = 1 + 0.15 * rows;
    const Cooling rough{.steps = 20 * width * width, .first_heat = heat, .last_heat = heat / 3};
    const Cooling fine{.steps = fine_steps * width * width, .first_heat = 10, .last_heat = 2};
    const auto cost = [&](const Arrangement& turns) { return grid.cost(turns); };
    Peak near{{}, INT32_MAX};
    for (std::size_t i = 0; i < rough_runs; ++i) {
      Peak peak = anneal(random_order(width, random), rough, random, move_columns,
                         [&](const auto& turns) { return grid.rough_cost(turns); });
      peak.cost = cost(peak.key);
      if (peak.cost < near.cost) near = std::move(peak);
    }
    return anneal(near.key, fine, random, move_columns, cost);
  }

  double offer(const SearchContext& context, const Arrangement& turns, const Puzzle& puzzle,
               Ranking& ranking) const {
    if (readout == Readout::by_rows && std::ranges::is_sorted(turns)) return HUGE_VAL;
    const std::vector<std::size_t> numbers(turns.begin(), turns.end());
    return offer_key(
        context, shuffle->framing,
        {format_column_order(numbers), width_bits(width) + bits_of_order(width, width)}, puzzle,
        ranking);
  }

  /// Returns the few lowest-cost keys that are one move away from the best key.
  std::vector<Arrangement> neighbours(std::size_t fewest) const {
    std::vector<Arrangement> keys;
    for (std::size_t last = 1; last < width; ++last) {
      for (std::size_t first = 0; first < last; ++first) {
        Arrangement key = best.key;
        std::swap(key[first], key[last]);
        if (last > first + 1) keys.push_back(key);
        key = best.key;
        for (std::size_t turns = first; turns < last; ++turns) {
          std::rotate(&key[first], &key[first + 1], &key[last] + 1);
          keys.push_back(key);
        }
      }
    }
    const Grid grid(*shuffle, readout, width);
    std::vector<int> costs(keys.size());
    std::ranges::transform(keys, costs.begin(), [&](const auto& key) { return grid.cost(key); });
    std::vector<Arrangement> near;
    for (const std::size_t i : shortlist(costs, units(2 * kRivalBits), fewest, 16))
      near.push_back(keys[i]);
    return near;
  }
};

std::vector<Guess> all_guesses(const SearchOptions& options, const std::vector<Shuffle>& shuffles,
                               Readout readout) {
  constexpr std::size_t kUsualWidest = 20;
  const std::size_t widest =
      std::min(options.max_key_length, options.fixes_key_length ? Grid::kWidest : kUsualWidest);
  std::vector<Guess> guesses;
  for (const Shuffle& shuffle : shuffles) {
    for (std::size_t width = std::max<std::size_t>(options.min_key_length, 2);
         width <= std::min(widest, shuffle.messages[0].size() / 2); ++width)
      guesses.push_back({&shuffle, readout, width});
  }
  return guesses;
}

}  // namespace

double width_bits(std::size_t width) { return 1 + 1.5 * std::log2(width); }

// A short annealing pass at each width selects the few widths that are worth a long one.
void search_turns(const SearchContext& context, const std::vector<Shuffle>& shuffles,
                  Readout readout, const Task& task, Ranking& ranking) {
  const Puzzle& puzzle = task.puzzle;
  const std::size_t effort = context.options.effort;
  std::vector<Guess> guesses = all_guesses(context.options, shuffles, readout);
  task.executor.parallel_for_until_stopped(guesses.size(), [&](std::size_t i) {
    Random random(1, i);
    guesses[i].best =
        guesses[i].run((1 + guesses[i].width / 3) * std::min<std::size_t>(effort, 16), 4, random);
  });
  // Discount half of the column order's cost, because a wide key that is only nearly right does not
  // yet save as many bits as it costs.
  for (Guess& guess : guesses) {
    guess.bits = guess.offer(context, guess.best.key, puzzle, ranking) -
                 bits_of_order(guess.width, guess.width) / 2;
  }
  std::ranges::stable_sort(guesses, {}, &Guess::bits);

  guesses.resize(std::min<std::size_t>(guesses.size(), 2 + effort));
  for (Guess& guess : guesses) {
    std::vector<Peak> peaks =
        climb(context, task, {.runs = 12, .agreeing = 3},
              [&](std::size_t, Random& random) { return guess.run(2, 20, random); });
    if (peaks[0].cost < guess.best.cost) guess.best = peaks[0];
    peaks.resize(std::min<std::size_t>(peaks.size(), 3));
    for (const Peak& peak : peaks) guess.offer(context, peak.key, puzzle, ranking);
    for (const Arrangement& key : guess.neighbours(puzzle.wanted))
      guess.offer(context, key, puzzle, ranking);
  }
}

}  // namespace untwist
