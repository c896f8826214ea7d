#include "core/crack/solvers/anneal.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <map>
#include <mutex>

namespace untwist {

const std::array<float, 256>& exponential_quantiles() {
  static const auto table = [] {
    std::array<float, 256> quantiles{};
    for (std::size_t i = 0; i < quantiles.size(); ++i)
      quantiles[i] = -std::log((static_cast<float>(i) + 0.5F) / quantiles.size());
    return quantiles;
  }();
  return table;
}

std::vector<Optimum> best_of_runs(
    const Task& task, Budget budget,
    const std::function<Optimum(std::size_t run, Random& random)>& run) {
  const SearchContext& context = task.context;
  const Executor& executor = task.executor;
  const std::size_t runs = budget.runs * context.options.effort;
  std::mutex mutex;
  std::map<std::size_t, Optimum> waiting;  // The results of the runs that finished out of turn.
  std::vector<Optimum> optima;
  std::size_t counted = 0;
  std::atomic<std::size_t> agreeing = 0;  // The number of runs that found `optima[0]`.
  const auto has_converged = [&] { return agreeing >= budget.agreeing * context.options.effort; };
  executor.parallel_for_until_stopped(runs, [&](std::size_t number) {
    if (has_converged()) return;
    Random random(task.pass, number);
    Optimum result = run(number, random);
    const std::lock_guard lock(mutex);
    waiting.emplace(number, std::move(result));
    for (; !has_converged() && waiting.contains(counted); ++counted) {
      // Keys with equal costs are treated as one, because they are nearly always equivalent.
      Optimum next = std::move(waiting.extract(counted).mapped());
      const auto place = std::ranges::lower_bound(optima, next.cost, {}, &Optimum::cost);
      const bool is_new = place == optima.end() || place->cost != next.cost;
      if (place == optima.begin()) agreeing = is_new ? 1 : agreeing + 1;
      if (is_new) optima.insert(place, std::move(next));
    }
    if (executor.progress)
      executor.progress(
          {context.cipher->name, static_cast<double>(counted) / static_cast<double>(runs)});
  });
  return optima;
}

}  // namespace untwist
