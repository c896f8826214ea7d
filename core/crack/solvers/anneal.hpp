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
struct Peak {
  Arrangement key;
  int cost;
};

/// Derives several small random numbers from one 64-bit number, without division.
class Dice {
 public:
  explicit Dice(Random& random) : rest_(random.next()) {}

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

struct Cooling {
  std::size_t steps;
  /// The initial temperature, in bits: a change that adds this cost is accepted with probability
  /// 1/e. The temperature falls linearly to `last_heat`.
  double first_heat;
  double last_heat;
};

/// Quantiles of the exponential distribution.
const std::array<float, 256>& allowances();

/// Returns the best key visited. `change(key, dice)` makes a random change, and `cost(key)` scores
/// the result.
template <typename Change, typename Cost>
Peak anneal(Arrangement start, const Cooling& cooling, Random& random, Change change, Cost cost) {
  const std::array<float, 256>& allowed = allowances();
  const int start_cost = cost(start);
  Peak now{std::move(start), start_cost};
  Peak best = now;
  Arrangement next;
  double heat = cooling.first_heat * Quadgrams::kUnitsPerBit;
  const double fall = (heat - cooling.last_heat * Quadgrams::kUnitsPerBit) / cooling.steps;
  for (std::size_t step = 0; step < cooling.steps; ++step, heat -= fall) {
    Dice dice(random);
    const int limit = now.cost + static_cast<int>(heat * allowed[dice.below(allowed.size())]);
    next = now.key;
    change(next, dice);
    const int next_cost = cost(next);
    if (next_cost > limit) continue;
    now.key.swap(next);
    now.cost = next_cost;
    if (now.cost < best.cost) best = now;
  }
  return best;
}

inline void swap_two(Arrangement& key, Dice& dice) {
  const auto [one, other] = dice.two_below(key.size());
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
std::vector<Peak> climb(const SearchContext& context, const Task& task, Budget budget,
                        const std::function<Peak(std::size_t run, Random& random)>& run);

}  // namespace untwist
