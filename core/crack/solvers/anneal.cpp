#include "core/crack/solvers/anneal.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <map>
#include <mutex>

namespace untwist {
namespace {

/// Counts the results of the runs in run order, regardless of the order in which they finish.
class RunResults {
 public:
  explicit RunResults(std::size_t agreeing) : agreeing_(agreeing) {}

  bool have_converged() const { return converged_; }

  /// Returns the number of runs counted so far.
  std::size_t add(std::size_t run, Optimum optimum) {
    const std::lock_guard lock(mutex_);
    waiting_.emplace(run, std::move(optimum));
    for (; !converged_ && waiting_.contains(counted_); ++counted_)
      count(std::move(waiting_.extract(counted_).mapped()));
    return counted_;
  }

  std::vector<Optimum> optima() && { return std::move(optima_); }

 private:
  // Keys with equal costs are treated as one, because they are nearly always equivalent.
  void count(Optimum optimum) {
    const auto place = std::ranges::lower_bound(optima_, optimum.cost, {}, &Optimum::cost);
    const bool is_new = place == optima_.end() || place->cost != optimum.cost;
    if (place == optima_.begin()) agreed_ = is_new ? 1 : agreed_ + 1;
    if (is_new) optima_.insert(place, std::move(optimum));
    converged_ = agreed_ >= agreeing_;
  }

  std::size_t agreeing_;
  std::mutex mutex_;
  std::map<std::size_t, Optimum> waiting_;
  std::size_t counted_ = 0;
  std::vector<Optimum> optima_;
  std::size_t agreed_ = 0;  ///< The number of runs that found `optima_[0]`.
  std::atomic<bool> converged_ = false;
};

}  // namespace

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
  RunResults results(budget.agreeing * context.options.effort);
  executor.parallel_for_until_stopped(runs, [&](std::size_t number) {
    if (results.have_converged()) return;
    Random random(task.pass, number);
    const auto counted = static_cast<double>(results.add(number, run(number, random)));
    if (executor.progress)
      executor.progress({context.cipher->name, counted / static_cast<double>(runs)});
  });
  return std::move(results).optima();
}

}  // namespace untwist
