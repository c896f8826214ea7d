#include "core/crack/solvers/transposition/column_order.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "core/ciphers/keys/columns.hpp"
#include "core/crack/candidate_set.hpp"
#include "core/crack/solvers/local_search.hpp"

namespace untwist {
namespace {

/// A hypothesis: one `MovedText` at one grid width.
struct Hypothesis {
  const MovedText* moved;
  Readout readout;
  std::size_t width;
  Optimum best{};
  /// The cost from `Task::offer`, with half of the column order's cost discounted.
  double bits = 0;

  /// Anneals `rough_runs` times on the costs of column pairs, and then anneals the best result on
  /// quadgrams, with `fine_steps` steps per pair of columns.
  Optimum run(std::size_t rough_runs, std::size_t fine_steps, Random& random) const {
    Grid grid(*moved, readout, width);
    std::size_t symbols = 0;
    for (const MovedText::Symbols& message : moved->messages) symbols += message.size();
    const double rows = std::min(static_cast<double>(symbols) / width, 40.0);
    const double temperature = 1 + 0.15 * rows;
    const Schedule rough{.steps = 20 * width * width,
                         .first_temperature = temperature,
                         .last_temperature = temperature / 3};
    const Schedule fine{
        .steps = fine_steps * width * width, .first_temperature = 10, .last_temperature = 2};
    const auto cost = [&](const Arrangement& ranks) { return grid.cost(ranks); };
    Optimum near{{}, INT32_MAX};
    for (std::size_t i = 0; i < rough_runs; ++i) {
      Optimum optimum = anneal(random_order(width, random), rough, random, move_columns,
                               [&](const auto& ranks) { return grid.rough_cost(ranks); });
      optimum.cost = cost(optimum.key);
      if (optimum.cost < near.cost) near = std::move(optimum);
    }
    return anneal(near.key, fine, random, move_columns, cost);
  }

  double offer(const Task& task, const Arrangement& ranks) const {
    if (readout == Readout::by_rows && std::ranges::is_sorted(ranks)) return HUGE_VAL;
    return offer_key(task, moved->framing, column_key(ranks));
  }
};

std::vector<Hypothesis> all_hypotheses(const SearchOptions& options,
                                       const std::vector<MovedText>& texts, Readout readout) {
  constexpr std::size_t kUsualWidest = 20;
  const std::size_t widest =
      std::min(options.max_key_length, options.fixes_key_length ? Grid::kWidest : kUsualWidest);
  std::vector<Hypothesis> hypotheses;
  for (const MovedText& moved : texts) {
    for (std::size_t width = std::max<std::size_t>(options.min_key_length, 2);
         width <= std::min(widest, moved.messages[0].size() / 2); ++width)
      hypotheses.push_back({&moved, readout, width});
  }
  return hypotheses;
}

}  // namespace

double width_bits(std::size_t width) { return 1 + 1.5 * std::log2(width); }

void move_columns(Arrangement& ranks, RandomDigits& digits) {
  if (digits.below(4) == 0) return swap_two(ranks, digits);
  const auto [one, other] = digits.two_below(ranks.size());
  const auto first = ranks.begin() + std::min(one, other);
  const auto last = ranks.begin() + std::max(one, other);
  std::rotate(first, first + 1 + digits.below(last - first), last + 1);
}

/// Returns the keys in which two columns are exchanged, or adjacent columns are rotated.
std::vector<Arrangement> moved_columns(const Arrangement& ranks) {
  std::vector<Arrangement> keys = exchanges(ranks);
  for (std::size_t last = 2; last < ranks.size(); ++last) {
    for (std::size_t first = 0; first + 1 < last; ++first) {
      Arrangement key = ranks;
      for (std::size_t i = first; i < last; ++i) {
        std::rotate(&key[first], &key[first + 1], &key[last] + 1);
        keys.push_back(key);
      }
    }
  }
  return keys;
}

FoundKey column_key(const Arrangement& ranks) {
  const std::size_t width = ranks.size();
  return {format_column_order({ranks.begin(), ranks.end()}),
          width_bits(width) + bits_of_order(width, width)};
}

// A short annealing pass at each width selects the few widths that are worth a long one.
void search_column_orders(const Task& task, const std::vector<MovedText>& texts, Readout readout) {
  const SearchContext& context = task.context;
  if (context.options.min_key_length > Grid::kWidest)
    task.candidates.limit =
        fmt::format("the search for a column order is limited to {} columns", Grid::kWidest);
  const std::size_t effort = context.options.effort;
  std::vector<Hypothesis> hypotheses = all_hypotheses(context.options, texts, readout);
  task.executor.parallel_for_until_stopped(hypotheses.size(), [&](std::size_t i) {
    Random random(1, i);
    hypotheses[i].best = hypotheses[i].run(
        (1 + hypotheses[i].width / 3) * std::min<std::size_t>(effort, 16), 4, random);
  });
  // Discount half of the column order's cost, because a wide key that is only nearly right does not
  // yet save as many bits as it costs.
  for (Hypothesis& hypothesis : hypotheses) {
    hypothesis.bits = hypothesis.offer(task, hypothesis.best.key) -
                      bits_of_order(hypothesis.width, hypothesis.width) / 2;
  }
  std::ranges::stable_sort(hypotheses, {}, &Hypothesis::bits);

  hypotheses.resize(std::min<std::size_t>(hypotheses.size(), 2 + effort));
  for (const Hypothesis& hypothesis : hypotheses) {
    LocalSearch search(task, std::bind_front(&Hypothesis::offer, &hypothesis, std::cref(task)));
    search.visit(hypothesis.best.key);
    search.visit(
        best_of_runs(task, {.runs = 12, .agreeing = tuning::kAgreeingRuns},
                     [&](std::size_t, Random& random) { return hypothesis.run(2, 20, random); }));
    const Grid grid(*hypothesis.moved, readout, hypothesis.width);
    search.explore(moved_columns, std::bind_front(&Grid::cost, &grid));
  }
}

}  // namespace untwist
