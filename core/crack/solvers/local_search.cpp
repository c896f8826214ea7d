#include "core/crack/solvers/local_search.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

namespace untwist {

std::vector<Arrangement> exchanges(const Arrangement& key) {
  std::vector<Arrangement> keys;
  for (std::size_t one = 0; one < key.size(); ++one) {
    for (std::size_t other = 0; other < one; ++other) {
      Arrangement& exchanged = keys.emplace_back(key);
      std::swap(exchanged[one], exchanged[other]);
    }
  }
  return keys;
}

std::vector<Arrangement> replacements(std::size_t values, const Arrangement& key) {
  std::vector<Arrangement> keys;
  for (std::size_t i = 0; i < key.size(); ++i) {
    for (std::size_t step = 1; step < values; ++step)
      keys.emplace_back(key)[i] = (key[i] + step) % values;
  }
  return keys;
}

void LocalSearch::visit(const Arrangement& key) {
  if (seen_.emplace(key.begin(), key.end()).second)
    unexplored_.insert(*visited_.emplace(bits_(key), key));
}

void LocalSearch::visit(std::span<const Optimum> optima) {
  for (const Optimum& optimum : optima) {
    if (optimum.cost <= optima[0].cost + units(tuning::kFinalistBits)) visit(optimum.key);
  }
}

void LocalSearch::explore(const Neighbours& neighbours,
                          const std::function<int(const Arrangement&)>& cost, std::size_t most,
                          double budget) {
  // A solver gives an infinite cost to a key that changes nothing. No key is close to that cost.
  if (task_.wanted == 1 && !visited_.empty() && std::isinf(best_bits())) return;
  for (double count = 0; !unexplored_.empty() && !task_.executor.stop.stop_requested(); ++count) {
    const auto next = unexplored_.extract(unexplored_.begin());
    const double behind = next.key() - best_bits();
    const bool is_best = next.mapped() == visited_.begin()->second;
    if (!is_best && (count >= budget || behind > tuning::kNegligibleBits)) return;
    std::vector<Optimum> near;
    const int own = cost(next.mapped());
    for (Arrangement& key : neighbours(next.mapped())) {
      if (task_.executor.stop.stop_requested()) return;
      const int extra = cost(key) - own;
      if (task_.wanted > 1 || extra < units(tuning::kShortlistBits - behind))
        near.push_back({std::move(key), extra});
    }
    std::ranges::stable_sort(near, {}, &Optimum::cost);
    near.resize(std::min(near.size(), std::max(most, task_.wanted)));
    for (const Optimum& neighbour : near) visit(neighbour.key);
  }
}

}  // namespace untwist
