// The one annealer, for every search that climbs: random changes to a key, of which a few for the
// worse are kept, and ever fewer.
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

/// A key as a search numbers it, and its cost in the model's units.
struct Peak {
  Arrangement key;
  int cost;
};

/// Several small random numbers out of one large one, with no division.
class Dice {
 public:
  explicit Dice(Random& random) : rest_(random.next()) {}

  std::size_t below(std::size_t limit) {
    const __uint128_t product = static_cast<__uint128_t>(rest_) * limit;
    rest_ = static_cast<std::uint64_t>(product);
    return product >> 64;
  }
  /// Two that differ. `limit` is 2 or more.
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
  /// A change that costs this many bits is kept one time in e. It falls evenly to `last_heat`.
  double first_heat;
  double last_heat;
};

/// Quantiles of the exponential distribution.
const std::array<float, 256>& allowances();

/// Returns the best key that it meets. `change(key, dice)` makes a random change, and `cost(key)`
/// weighs the result.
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
  std::size_t runs;      ///< At most. The options' effort multiplies both.
  std::size_t agreeing;  ///< It ends once so many have found the best key so far.
};

/// Shares runs among the task's helpers, and returns the different peaks, the best first. Each run
/// has its own random numbers, and only the first so many runs count, so the threads make no
/// difference. Throws `Stopped` if the helpers ask for that.
std::vector<Peak> climb(const SearchContext& context, const Task& task, Budget budget,
                        const std::function<Peak(std::size_t run, Random& random)>& run);

}  // namespace untwist
