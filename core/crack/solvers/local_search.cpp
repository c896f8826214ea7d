#include "core/crack/solvers/local_search.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

namespace untwist {

Neighbours exchanges(std::function<int(const Arrangement&)> cost) {
  return [cost = std::move(cost)](Arrangement key, const AddNeighbour& add) {
    const int own = cost(key);
    for (std::size_t one = 0; one < key.size(); ++one) {
      for (std::size_t other = 0; other < one; ++other) {
        std::swap(key[one], key[other]);
        add(key, cost(key) - own);
        std::swap(key[one], key[other]);
      }
    }
  };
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

void LocalSearch::explore(const Neighbours& neighbours, std::size_t most, double budget) {
  // A solver gives an infinite cost to a key that changes nothing. No key is close to that cost.
  if (task_.wanted == 1 && !visited_.empty() && std::isinf(best_bits())) return;
  for (double count = 0; !unexplored_.empty() && !task_.executor.stop.stop_requested(); ++count) {
    const auto next = unexplored_.extract(unexplored_.begin());
    const double behind = next.key() - best_bits();
    const bool is_best = next.mapped() == visited_.begin()->second;
    if (!is_best && (count >= budget || behind > tuning::kNegligibleBits)) return;
    std::vector<Optimum> near;
    neighbours(next.mapped(), [&](const Arrangement& key, int extra_cost) {
      if (task_.wanted > 1 || extra_cost < units(tuning::kShortlistBits - behind))
        near.push_back({key, extra_cost});
    });
    std::ranges::stable_sort(near, {}, &Optimum::cost);
    near.resize(std::min(near.size(), std::max(most, task_.wanted)));
    for (const Optimum& neighbour : near) visit(neighbour.key);
  }
}

}  // namespace untwist
