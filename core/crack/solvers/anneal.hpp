// Simulated annealing, shared by all stochastic searches. It makes random changes to a key, and
// accepts changes for the worse with a probability that falls over time.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "core/ciphers/keys/keyword.hpp"
#include "core/crack/search.hpp"
#include "core/language/costs.hpp"

namespace untwist {

/// A local optimum: a key in the search's own representation, and its cost in the model's units.
struct Optimum {
  Arrangement key;
  int cost;
};

/// Derives several small random numbers from one 64-bit number, without division.
class RandomDigits {
 public:
  explicit RandomDigits(Random& random) : rest_(random.next()) {}

  std::size_t below(std::size_t limit) {
    const __uint128_t product = static_cast<__uint128_t>(rest_) * limit;
    rest_ = static_cast<std::uint64_t>(product);
    return product >> 64;
  }
  /// Returns two distinct numbers below `limit`, which must be at least 2.
  std::pair<std::size_t, std::size_t> two_below(std::size_t limit) {
    const std::size_t one = below(limit);
    const std::size_t other = below(limit - 1);
    return {one, other + (other >= one ? 1 : 0)};
  }

 private:
  std::uint64_t rest_;
};

struct Schedule {
  std::size_t steps;
  /// The initial temperature, in bits: a change that adds this cost is accepted with probability
  /// 1/e. The temperature falls linearly to `last_temperature`.
  double first_temperature;
  double last_temperature;
};

/// Quantiles of the exponential distribution.
const std::array<float, 256>& exponential_quantiles();

/// Returns the best key visited. `change(key, digits)` makes a random change, and `cost(key)`
/// scores the result.
template <typename Change, typename Cost>
Optimum anneal(Arrangement start, const Schedule& schedule, Random& random, Change change,
               Cost cost) {
  const std::array<float, 256>& allowed = exponential_quantiles();
  const int start_cost = cost(start);
  Optimum now{std::move(start), start_cost};
  Optimum best = now;
  Arrangement next;
  double temperature = schedule.first_temperature * Quadgrams::kUnitsPerBit;
  const double fall =
      (temperature - schedule.last_temperature * Quadgrams::kUnitsPerBit) / schedule.steps;
  for (std::size_t step = 0; step < schedule.steps; ++step, temperature -= fall) {
    RandomDigits digits(random);
    const int limit =
        now.cost + static_cast<int>(temperature * allowed[digits.below(allowed.size())]);
    next = now.key;
    change(next, digits);
    const int next_cost = cost(next);
    if (next_cost > limit) continue;
    now.key.swap(next);
    now.cost = next_cost;
    if (now.cost < best.cost) best = now;
  }
  return best;
}

inline void swap_two(Arrangement& key, RandomDigits& digits) {
  const auto [one, other] = digits.two_below(key.size());
  std::swap(key[one], key[other]);
}

struct Budget {
  /// The maximum number of runs. `SearchOptions::effort` multiplies both members.
  std::size_t runs;
  std::size_t agreeing;  ///< The search ends once this many runs have found the best key so far.
};

/// Distributes independent runs over the task's executor, and returns the distinct local optima,
/// best first. Each run has its own seed, and results are counted in run order, so the outcome does
/// not depend on the threads. Throws `Stopped` if the executor requests a stop.
std::vector<Optimum> best_of_runs(
    const Task& task, Budget budget,
    const std::function<Optimum(std::size_t run, Random& random)>& run);

}  // namespace untwist
