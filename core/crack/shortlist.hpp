// Selects the few keys that are worth scoring in full.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

namespace untwist {

/// Returns the indices of the `costs` that are within `margin` of the minimum, lowest cost first.
/// The result has at least `fewest` entries, if that many exist, and otherwise no more than `most`.
template <typename Cost>
std::vector<std::size_t> shortlist(const std::vector<Cost>& costs, double margin,
                                   std::size_t fewest, std::size_t most) {
  if (costs.empty()) return {};
  Cost least = costs[0];
  for (const Cost cost : costs) least = std::min(least, cost);
  const auto limit = static_cast<decltype(+least)>(least + margin);
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < costs.size(); ++i) {
    if (costs[i] <= limit || fewest > 1) places.push_back(i);
  }
  if (places.size() == 1) return places;
  const auto near = std::ranges::count_if(places, [&](std::size_t i) { return costs[i] <= limit; });
  const std::size_t count =
      std::min(places.size(), std::max(fewest, std::min<std::size_t>(near, most)));
  std::ranges::partial_sort(places, places.begin() + static_cast<std::ptrdiff_t>(count), {},
                            [&](std::size_t i) { return std::pair(costs[i], i); });
  places.resize(count);
  return places;
}

}  // namespace untwist
