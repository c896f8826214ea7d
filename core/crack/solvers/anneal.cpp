#include "core/crack/solvers/anneal.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <map>
#include <mutex>

namespace untwist {
namespace {

/// Counts the results of the runs in run order, regardless of the order in which they finish.
class Poll {
 public:
  explicit Poll(std::size_t agreeing) : agreeing_(agreeing) {}

  bool is_closed() const { return closed_; }

  /// Returns the number of runs counted so far.
  std::size_t add(std::size_t run, Peak peak) {
    const std::lock_guard lock(mutex_);
    waiting_.emplace(run, std::move(peak));
    for (; !closed_ && waiting_.contains(counted_); ++counted_)
      count(std::move(waiting_.extract(counted_).mapped()));
    return counted_;
  }

  std::vector<Peak> peaks() && { return std::move(peaks_); }

 private:
  // Keys with equal costs are treated as one, because they are nearly always equivalent.
  void count(Peak peak) {
    const auto place = std::ranges::lower_bound(peaks_, peak.cost, {}, &Peak::cost);
    const bool is_new = place == peaks_.end() || place->cost != peak.cost;
    if (place == peaks_.begin()) votes_ = is_new ? 1 : votes_ + 1;
    if (is_new) peaks_.insert(place, std::move(peak));
    closed_ = votes_ >= agreeing_;
  }

  std::size_t agreeing_;
  std::mutex mutex_;
  std::map<std::size_t, Peak> waiting_;
  std::size_t counted_ = 0;
  std::vector<Peak> peaks_;
  std::size_t votes_ = 0;  ///< The number of runs that found `peaks_[0]`.
  std::atomic<bool> closed_ = false;
};

}  // namespace

const std::array<float, 256>& allowances() {
  static const auto table = [] {
    std::array<float, 256> quantiles{};
    for (std::size_t i = 0; i < quantiles.size(); ++i)
      quantiles[i] = -std::log((static_cast<float>(i) + 0.5F) / quantiles.size());
    return quantiles;
  }();
  return table;
}

std::vector<Peak> climb(const SearchContext& context, const Task& task, Budget budget,
                        const std::function<Peak(std::size_t run, Random& random)>& run) {
  const Executor& executor = task.executor;
  const std::size_t runs = budget.runs * context.options.effort;
  Poll poll(budget.agreeing * context.options.effort);
  executor.parallel_for_until_stopped(runs, [&](std::size_t number) {
    if (poll.is_closed()) return;
    Random random(0, number);
    const auto counted = static_cast<double>(poll.add(number, run(number, random)));
    if (executor.progress)
      executor.progress({context.cipher->name, counted / static_cast<double>(runs)});
  });
  return std::move(poll).peaks();
}

}  // namespace untwist
